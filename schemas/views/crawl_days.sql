-- The selected crawl, summed by host, day and kind of request. Every day that a log covers also has one row without
-- labels or requests, so that a day without a crawl sums to 0 and a day without logs is absent.
CREATE OR REPLACE VIEW crawl_days AS
-- It reads the bare table and adds the labels to the sums, which is far less work than labelling every row.
WITH chosen AS NOT MATERIALIZED (
  SELECT row_id, ts, local_day(ts) AS day, kind_id, bytes, duration_ms
  FROM request_rows
  WHERE counted AND is_selected_time(ts) AND is_selected_url(concat_ws('?', path, query))
),
sums AS (
  SELECT
    day, kind_id, count(*) AS requests, sum(bytes) AS bytes, sum(duration_ms) AS total_ms,
    count(duration_ms) AS timed_requests, min(ts) AS first_request, max(ts) AS last_request
  FROM chosen
  GROUP BY day, kind_id
),
-- Counting first crawls apart takes half as long as giving every row its purpose.
firsts AS (
  SELECT day, kind_id, count(*) AS first_crawls, max(ts) AS last_first_crawl
  FROM chosen SEMI JOIN first_crawls USING (row_id)
  GROUP BY day, kind_id
),
covered AS (
  SELECT DISTINCT host, unnest(days_between(started, ended)) AS day FROM coverage WHERE is_selected_host(host)
)
SELECT
  host, day, response, file_type, googlebot_type, outcome, is_robots, is_failure, requests,
  CASE WHEN status IS DISTINCT FROM 304 THEN coalesce(first_crawls, 0) ELSE 0 END AS discoveries,
  bytes, total_ms, timed_requests, first_request, last_request, last_first_crawl
FROM sums
LEFT JOIN firsts USING (day, kind_id)
JOIN labelled_kinds USING (kind_id)
WHERE is_selected_host(host)
UNION ALL BY NAME
SELECT host, day, 0 AS requests, 0 AS discoveries
FROM covered
WHERE day BETWEEN coalesce(getvariable('selected_from')::DATE, day) AND coalesce(getvariable('selected_to')::DATE, day);
