-- When the selected host has stored requests, and lines from anybody. A stray is a line or two with an absurd date: a
-- year after all others, or days after them and after the moment at which it was read.
CREATE OR REPLACE VIEW logged_times AS
WITH host_kinds AS (
  SELECT kind_id, source FROM hosted_kinds WHERE is_selected_host(host)
),
days AS (
  SELECT
    started::DATE AS day, min(started) AS started, max(ended) AS ended, max(ended) FILTER (requests > 0) AS last_request,
    sum(requests) AS requests
  FROM (
    SELECT first_request AS started, last_request AS ended, requests FROM day_counts SEMI JOIN host_kinds USING (kind_id)
    UNION ALL
    SELECT started, ended, 0 FROM log_spans
    WHERE is_selected_host(host) OR (host IS NULL AND source IN (SELECT source FROM host_kinds))
  )
  GROUP BY day
),
spaced AS (
  SELECT *, requests <= 2 AND ended - started < INTERVAL 1 MINUTE AS is_slight FROM days
)
SELECT
  started, ended, last_request,
  coalesce(is_slight AND started > max(ended) FILTER (NOT is_slight) OVER () + CASE
    WHEN started > (SELECT max(read_at) FROM reads) THEN INTERVAL 2 DAYS ELSE INTERVAL 360 DAYS
  END, false) AS is_stray
FROM spaced;
