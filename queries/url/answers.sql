-- How did the answer for the URL $url change? One row for each run of like answers, the newest first.
WITH marked AS (
  SELECT
    host, ts, row_id, status, response, location,
    (status, response, location) IS DISTINCT FROM lag((status, response, location)) OVER in_order AS is_change
  FROM selected_rows
  WHERE url = $url
  WINDOW in_order AS (PARTITION BY host ORDER BY ts, row_id)
),
runs AS (
  SELECT *, count_if(is_change) OVER (PARTITION BY host ORDER BY ts, row_id) AS run FROM marked
)
SELECT host, min(ts) AS first_seen, max(ts) AS last_seen, status, response, location, count(*) AS requests
FROM runs
GROUP BY host, run, status, response, location
ORDER BY first_seen DESC, run DESC, host
LIMIT $limit;
