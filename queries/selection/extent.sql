-- Which days does the selected host have data for? Logs that go on after its last request count too, as days without
-- a crawl, unless they would push that request out of the default period.
WITH host_kinds AS (
  SELECT kind_id, source FROM kinds WHERE is_selected_host(host)
),
-- With no host selected, the table's statistics answer the first branch without a scan.
ends AS (
  SELECT min(ts) AS first_request, max(ts) AS last_request FROM request_rows WHERE getvariable('selected_host') IS NULL
  UNION ALL
  SELECT min(ts), max(ts) FROM request_rows SEMI JOIN host_kinds USING (kind_id)
  WHERE getvariable('selected_host') IS NOT NULL
),
stored AS (
  SELECT min(first_request) AS first_request, max(last_request) AS last_request FROM ends
),
logged AS (
  SELECT min(started) AS first_line, max(ended) AS last_line
  FROM log_spans
  WHERE is_selected_host(host) OR (host IS NULL AND source IN (SELECT source FROM host_kinds))
),
extent AS (
  SELECT
    least(first_request, first_line) AS oldest,
    CASE
      WHEN last_line >= last_request + to_days($default_days::INTEGER - 1) THEN last_request
      ELSE greatest(last_request, last_line)
    END AS newest,
    greatest(last_request, last_line) AS latest
  FROM stored, logged
)
SELECT timezone($timezone::VARCHAR, timezone('UTC', COLUMNS(*)))::DATE FROM extent;
