-- Replaces the sums that selection/keep-sums.sql kept with sums whose `day` is an hour on the clock of $timezone,
-- so that the Crawl Stats queries give hours.
CREATE OR REPLACE TEMP TABLE crawl_days AS
-- Converting a time is slow, and every zone is a whole number of quarter hours from UTC.
WITH quarters AS (
  SELECT
    time_bucket(INTERVAL 15 MINUTE, ts) AS quarter, host, response, file_type, googlebot_type, is_failure,
    count(*) AS requests, count_if(purpose = 'Discovery') AS discoveries,
    sum(bytes) AS bytes, sum(duration_ms) AS total_ms, count(duration_ms) AS timed_requests
  FROM selected_crawl
  GROUP BY ALL
),
covered AS (
  SELECT host, unnest(generate_series(
    greatest(date_trunc('hour', started), $first::TIMESTAMP), least(ended, $last::TIMESTAMP), INTERVAL 1 HOUR
  )) AS day
  FROM stretches
)
SELECT * EXCLUDE (quarter), date_trunc('hour', timezone($timezone::VARCHAR, timezone('UTC', quarter))) AS day FROM quarters
UNION ALL BY NAME
SELECT host, day, 0 AS requests, 0 AS discoveries FROM covered;
