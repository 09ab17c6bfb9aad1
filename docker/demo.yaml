# The configuration of the demo in docker-compose.yml.
email:
  from: crawlwatch@example.com
  to: [seo@example.com]
