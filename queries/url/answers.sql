-- How did the answer for the URL $url change? One row for each run of like answers, the newest first.
-- A 304 continues a run of 200s.
WITH marked AS (
  SELECT
    host, ts, row_id, status, response, location, answer_of(status, timeout) AS code,
    (code, location) IS DISTINCT FROM lag((code, location)) OVER in_order AS is_change
  FROM url_rows
  WHERE url = $url
  WINDOW in_order AS (PARTITION BY host ORDER BY ts, row_id)
),
runs AS (
  SELECT *, count_if(is_change) OVER (PARTITION BY host ORDER BY ts, row_id) AS run FROM marked
)
SELECT
  host, min(ts) AS first_seen, max(ts) AS last_seen, min(status) AS status, arg_min_null(response, coalesce(status, 0)) AS response,
  location, count(*) AS requests
FROM runs
GROUP BY host, run, location
ORDER BY first_seen DESC, run DESC, host
LIMIT $limit;
