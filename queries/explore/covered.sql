-- In which stretches of time does each source have lines, from anybody? Only a gap of several hours ends one, since a
-- quiet site's log has shorter ones every night.
WITH spans AS (
  SELECT
    source, started, ended,
    max(ended) OVER (PARTITION BY source ORDER BY started, ended ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS reached
  FROM log_spans
  WHERE getvariable('selected_host') IS NULL OR (source, started) IN (SELECT (source, started) FROM coverage WHERE is_selected_host(host))
),
numbered AS (
  SELECT *, count_if(started > reached + to_hours($gap_hours)) OVER (PARTITION BY source ORDER BY started, ended) AS stretch
  FROM spans
)
SELECT source, min(started) AS started, max(ended) AS ended
FROM numbered
GROUP BY source, coalesce(stretch, 0)
ORDER BY source, started;
