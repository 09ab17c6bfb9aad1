-- Keeps the stretches of time that each host's logs cover, on the clock of $timezone.
-- Only a gap of $gap_hours ends one: a quiet site's log has shorter gaps every night.
CREATE TEMP TABLE stretches AS
WITH spans AS (
  SELECT
    host, started, ended,
    max(ended) OVER (PARTITION BY host ORDER BY started, ended ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS reached
  FROM coverage
  WHERE is_selected_host(host)
),
numbered AS (
  SELECT *, count_if(started > reached + to_hours($gap_hours)) OVER (PARTITION BY host ORDER BY started, ended) AS stretch
  FROM spans
)
SELECT
  host,
  timezone($timezone::VARCHAR, timezone('UTC', min(started))) AS started,
  timezone($timezone::VARCHAR, timezone('UTC', max(ended))) AS ended
FROM numbered
GROUP BY host, coalesce(stretch, 0);
