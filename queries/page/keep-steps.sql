-- Keeps the sums that the charts are drawn from: those of `crawl_days`, whose `day` is an hour if that is the $unit.
CREATE TEMP TABLE page_steps AS
SELECT * REPLACE (day::TIMESTAMP AS day) FROM crawl_days WHERE $unit = 'day'
UNION ALL BY NAME
SELECT step AS day, * EXCLUDE (step) FROM crawl_steps('hour') WHERE $unit = 'hour'
UNION ALL BY NAME
SELECT
  host, 0 AS requests, 0 AS discoveries,
  unnest(generate_series(
    greatest(date_trunc('hour', started), $first::TIMESTAMP), least(ended, $last::TIMESTAMP), INTERVAL 1 HOUR
  )) AS day
FROM stretches
WHERE $unit = 'hour';
