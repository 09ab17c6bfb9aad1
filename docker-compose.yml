# The scheduler:  write crawlwatch.yaml and .env beside this file, then  docker compose up -d
# The web app:    starts with it, at http://localhost:8470
# The demo:       docker compose run --rm demo,  then read the email at http://localhost:8025

x-crawlwatch: &crawlwatch
  build: .
  init: true
  cap_drop: [ALL]

services:
  scheduler:
    <<: *crawlwatch
    command: [schedule]
    restart: unless-stopped
    # Long enough to commit what was read and to finish a message.
    stop_grace_period: 1m
    # CRAWLWATCH_SMTP_URL and the bucket's credentials.
    env_file: &secrets
      - path: .env
        required: false
    volumes: &volumes
      - data:/data
      - type: bind
        source: ./crawlwatch.yaml
        target: /data/crawlwatch.yaml
        read_only: true
        bind:
          create_host_path: false
      # - /var/log/nginx:/var/log/nginx:ro
  # It listens beyond the container's loopback, so it needs CRAWLWATCH_TOKEN in .env.
  web:
    <<: *crawlwatch
    command: [serve, --listen, 0.0.0.0]
    restart: unless-stopped
    env_file: *secrets
    volumes: *volumes
    ports:
      - "127.0.0.1:8470:8470"

  demo:
    <<: *crawlwatch
    profiles: [demo]
    command: [run, "s3://logs/sample-logs/"]
    environment:
      CRAWLWATCH_OFFLINE: "1"
      CRAWLWATCH_SMTP_URL: smtp://mailpit:1025
      AWS_ENDPOINT_URL: http://s3:8333
      AWS_REGION: us-east-1
      AWS_ACCESS_KEY_ID: demo
      AWS_SECRET_ACCESS_KEY: demo-secret
      AWS_EC2_METADATA_DISABLED: "true"
    volumes:
      - ./docker/demo.yaml:/data/crawlwatch.yaml:ro
    depends_on:
      upload:
        condition: service_completed_successfully
      mailpit:
        condition: service_healthy

  s3:
    profiles: [demo]
    image: chrislusf/seaweedfs:4.18
    command: [server, -s3, -ip=s3, -ip.bind=0.0.0.0, -master.volumeSizeLimitMB=64, -master.telemetry=false]
    environment:
      AWS_ACCESS_KEY_ID: demo
      AWS_SECRET_ACCESS_KEY: demo-secret
    healthcheck:
      test: [CMD, wget, -q, -O, /dev/null, "http://s3:8333/healthz"]
      interval: 2s
      retries: 60

  upload:
    profiles: [demo]
    image: chrislusf/seaweedfs:4.18
    entrypoint: [weed]
    # With several files at once, it drops some and still exits with 0.
    command: [filer.copy, -c=1, /sample-logs, "http://s3:8888/buckets/logs/"]
    volumes:
      - ./sample-logs:/sample-logs:ro
    depends_on:
      s3:
        condition: service_healthy

  mailpit:
    profiles: [demo]
    image: axllent/mailpit:v1.30.1
    command: [--disable-version-check, --smtp-disable-rdns]
    ports:
      - "127.0.0.1:8025:8025"
    healthcheck:
      test: [CMD, /mailpit, readyz]
      interval: 2s
      retries: 30

volumes:
  data:
