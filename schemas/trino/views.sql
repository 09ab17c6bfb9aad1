-- The views that the files in queries/crawl-stats read, over the exported tables. Days are in UTC.
-- To narrow every query to a host or a period, give selected_crawl and the end of crawl_days the same WHERE clause.

CREATE OR REPLACE VIEW selected_crawl AS
SELECT
  *,
  concat(coalesce(host, ''), ' ', url) AS url_key,
  outcome IN ('rate-limited', 'server-error', 'timeout') AS is_failure,
  path = '/robots.txt' AS is_robots,
  -- The export has no line numbers to order a URL's answers within one timestamp, so this takes the likeliest order.
  CASE outcome WHEN 'redirect' THEN 0 WHEN 'success' THEN 2 WHEN 'not-modified' THEN 2 ELSE 1 END AS row_id
FROM crawl;

CREATE OR REPLACE VIEW selected_rows AS
SELECT *, CAST(to_unixtime(ts) * 1000 AS BIGINT) * 4 + row_id AS time_rank FROM selected_crawl;

CREATE OR REPLACE VIEW failing_limit AS
SELECT 20 AS most_urls;

CREATE OR REPLACE VIEW crawl_days AS
SELECT
  host, day, response, file_type, googlebot_type, outcome, is_robots, is_failure,
  count(*) AS requests, count_if(purpose = 'Discovery') AS discoveries, sum(bytes) AS bytes,
  sum(duration_ms) AS total_ms, count(duration_ms) AS timed_requests, min(ts) AS first_request,
  max(ts) AS last_request, max(ts) FILTER (WHERE purpose = 'Discovery') AS last_first_crawl
FROM selected_crawl
GROUP BY host, day, response, file_type, googlebot_type, outcome, is_robots, is_failure
UNION ALL
-- A day that a log covers counts even without a request.
SELECT host, day, NULL, NULL, NULL, NULL, NULL, NULL, 0, 0, NULL, NULL, NULL, NULL, NULL, NULL
FROM covered_days;

CREATE OR REPLACE VIEW urls AS
SELECT
  host, url, min(ts) AS first_crawl, max(ts) AS last_crawl, max_by(status, (ts, row_id)) AS last_status,
  count(*) AS requests
FROM selected_crawl
GROUP BY host, url;
