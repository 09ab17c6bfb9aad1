# Alerting rules for crawlwatch's metrics. Name this file under rule_files in prometheus.yml, and route by severity.
groups:
  - name: crawlwatch
    rules:
      # An episode has been judged already, so it needs no "for". It brings its own severity.
      - alert: CrawlwatchEpisode
        expr: crawlwatch_open_episodes > 0
        annotations:
          summary: '{{ $labels.rule }} on {{ or $labels.host "your site" }}'
          description: '"crawlwatch alerts" shows what Google got, what it will do, and what to do.'

      # The metrics file outlives the runs, so ages are taken against Prometheus' clock.
      # Without a "schedule" in crawlwatch.yaml, a run is expected daily.
      - alert: CrawlwatchSilent
        expr: |
          time() - crawlwatch_next_run_timestamp_seconds > 2 * 3600
          or
          (time() - crawlwatch_last_good_run_timestamp_seconds > 26 * 3600 unless crawlwatch_next_run_timestamp_seconds)
        for: 15m
        labels:
          severity: critical
        annotations:
          summary: A good run is overdue, so problems may go unreported
          description: Check that the scheduler is up, and see "crawlwatch status".

      # With several installations, repeat this for each: absent(...{instance="..."}).
      - alert: CrawlwatchMetricsMissing
        expr: absent(crawlwatch_last_run_success)
        for: 15m
        labels:
          severity: critical
        annotations:
          summary: Prometheus gets no metrics from crawlwatch
          description: Check the scrape target, and that node_exporter can read metricsFile.

      # "crawlwatch schedule" tries again after 30 minutes.
      - alert: CrawlwatchRunFailed
        expr: crawlwatch_last_run_success == 0
        for: 45m
        labels:
          severity: warning
        annotations:
          summary: The last run failed
          description: See "crawlwatch status", or the scheduler's log.

      # Nightly runs on logs that are delivered daily reach two days. Lower this if yours are more frequent.
      - alert: CrawlwatchLogsOld
        expr: time() - crawlwatch_source_newest_line_timestamp_seconds > 50 * 3600
        for: 15m
        labels:
          severity: warning
        annotations:
          summary: No new logs from {{ $labels.source }}
          description: Check that the logs are still written and delivered.

      - alert: CrawlwatchNothingToJudge
        expr: crawlwatch_judging == 0
        for: 1h
        labels:
          severity: warning
        annotations:
          summary: The logs hold no verified request by Google
          description: A proxy may hide the client's address. See "crawlwatch report".

      - alert: CrawlwatchMessagesWaiting
        expr: crawlwatch_waiting_messages > 0
        for: 45m
        labels:
          severity: warning
        annotations:
          summary: Messages cannot be sent by {{ $labels.channel }}
          description: '"crawlwatch status" shows the error.'
