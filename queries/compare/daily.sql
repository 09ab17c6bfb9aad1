-- What do Search Console and the logs of $hosts (a JSON list) each count on the stored days of $property?
-- `logs` is NULL on a day that no log covers. The columns after it help to explain a gap.
WITH console AS (
  FROM search_console
  WHERE property = $property AND day BETWEEN coalesce($from::DATE, day) AND coalesce($to::DATE, day)
),
hosts AS (
  SELECT unnest($hosts::JSON::VARCHAR[]) AS host
),
-- Every zone's days begin on a quarter of an hour, so the slow conversion is done for these sums, not for each row.
quarters AS (
  SELECT
    timezone('UTC', make_timestamp(epoch_us(ts) // 900000000 * 900000000)) AS started,
    count(*) FILTER (counted) AS requests,
    sum(bytes) FILTER (counted) AS bytes,
    sum(duration_ms) FILTER (counted) AS total_ms,
    count(duration_ms) FILTER (counted) AS timed_requests,
    count(*) FILTER (counted AND is_robots AND is_failure) AS robots_failures,
    count(*) FILTER (counted AND layer = 'cdn') AS cdn_requests,
    count(*) FILTER (verification <> 'verified' AND is_googlebot) AS unverified
  FROM labelled_rows
  -- These are plain filters because, given joins, DuckDB may choose to hold every request in memory.
  WHERE NOT duplicate AND list_position($hosts::JSON::VARCHAR[], host) IS NOT NULL
    AND ($from::DATE IS NULL OR ts >= $from::DATE - 2) AND ($to::DATE IS NULL OR ts < $to::DATE + 3)
  GROUP BY started
),
logged AS (
  SELECT timezone($timezone::VARCHAR, started)::DATE AS day, sum(COLUMNS(* EXCLUDE (started))) FROM quarters GROUP BY day
),
pacific AS (
  SELECT timezone('America/Los_Angeles', started)::DATE AS day, sum(requests) AS requests FROM quarters GROUP BY day
),
-- A log in which no request verifies is absent from `coverage`, yet it covers its days.
spans AS (
  SELECT
    hosts.host,
    timezone($timezone::VARCHAR, timezone('UTC', started)) AS started,
    timezone($timezone::VARCHAR, timezone('UTC', ended)) AS ended
  FROM log_spans
  JOIN hosts ON log_spans.host IS NULL OR log_spans.host = hosts.host
  WHERE log_spans.host IS NOT NULL
    OR EXISTS (FROM hosted_kinds AS kinds WHERE kinds.source = log_spans.source AND kinds.host IS NOT DISTINCT FROM hosts.host)
),
covered AS (
  SELECT hour::DATE AS day, count(DISTINCT (host, hour)) AS host_hours
  FROM (SELECT host, unnest(generate_series(date_trunc('hour', started), ended, INTERVAL 1 HOUR)) AS hour FROM spans)
  GROUP BY day
),
ends AS (
  SELECT min(started) AS first_line, max(ended) AS last_line FROM spans
)
SELECT
  day,
  console.requests AS search_console,
  console.bytes AS search_console_bytes,
  console.avg_response_ms AS search_console_ms,
  CASE WHEN host_hours > 0 THEN coalesce(logged.requests, 0) END AS logs,
  CASE WHEN logs = 0 THEN 0 ELSE logged.bytes END AS logs_bytes,
  total_ms / nullif(timed_requests, 0) AS logs_ms,
  coalesce(pacific.requests, 0) AS pacific_logs,
  coalesce(robots_failures, 0) AS robots_failures,
  coalesce(cdn_requests, 0) AS cdn_requests,
  coalesce(unverified, 0) AS unverified,
  coalesce(host_hours, 0) AS host_hours,
  -- The days on which the logs begin and end are only parts of days, unless they miss little.
  coalesce(first_line <= day + INTERVAL 2 HOUR AND last_line >= day + INTERVAL 22 HOUR, false) AS is_within_logs
FROM console
CROSS JOIN ends
LEFT JOIN logged USING (day)
LEFT JOIN pacific USING (day)
LEFT JOIN covered USING (day)
ORDER BY day;
