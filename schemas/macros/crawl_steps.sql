-- The selected crawl, summed by host, by 'day' or 'hour', and by kind of request.
CREATE OR REPLACE MACRO crawl_steps(unit) AS TABLE
-- Labelling the sums is far less work than labelling every row.
WITH sums AS (
  SELECT
    step_of(unit, slot) AS step, kind_id, sum(requests)::BIGINT AS requests, sum(bytes) AS bytes, sum(total_ms) AS total_ms,
    sum(timed)::BIGINT AS timed_requests, min(first_request) AS first_request, max(last_request) AS last_request
  FROM selected_counts
  WHERE counted
  GROUP BY step, kind_id
),
firsts AS (
  SELECT step_of(unit, ts) AS step, kind_id, count(*) AS first_crawls, max(ts) AS last_first_crawl
  FROM selected_firsts
  WHERE getvariable('skips_firsts') IS NULL
  GROUP BY step, kind_id
)
SELECT
  host, step, response, file_type, googlebot_type, outcome, is_robots, is_failure, requests,
  CASE purpose_of(first_crawls, status) WHEN 'Discovery' THEN first_crawls ELSE 0 END AS discoveries,
  bytes, total_ms, timed_requests, first_request, last_request, last_first_crawl
FROM sums
LEFT JOIN firsts USING (step, kind_id)
JOIN scoped_kinds USING (kind_id)
WHERE is_selected_host(host);
