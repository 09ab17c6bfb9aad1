-- How fast does the site answer Google? Percentiles for each host, and for each file type.
-- Needs: duration_ms

-- A percentile is the least time within which that share of the answers came. Counting the answers at each time gives
-- it exactly, without holding every row in memory as quantile() does.
WITH counts AS (
  SELECT host, coalesce(file_type, 'All') AS file_type, duration_ms, count(*) AS requests
  FROM selected_rows
  WHERE duration_ms IS NOT NULL
  GROUP BY host, duration_ms, ROLLUP (selected_rows.file_type)
),
running AS (
  SELECT *, sum(requests) OVER (type_times ORDER BY duration_ms) / sum(requests) OVER type_times AS reached
  FROM counts
  WINDOW type_times AS (PARTITION BY host, file_type)
)
SELECT
  host,
  file_type,
  sum(requests) AS requests,
  min(duration_ms) FILTER (reached >= 0.5) AS p50_ms,
  min(duration_ms) FILTER (reached >= 0.9) AS p90_ms,
  min(duration_ms) FILTER (reached >= 0.95) AS p95_ms,
  min(duration_ms) FILTER (reached >= 0.99) AS p99_ms,
  max(duration_ms) AS max_ms
FROM running
GROUP BY host, file_type
ORDER BY host, requests DESC, file_type;
