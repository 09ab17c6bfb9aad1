-- The day before which keepDays drops everything, whether anything is that old, and the requests that it would drop.
WITH logged AS (
  SELECT
    least(max(ended) FILTER (NOT is_stray), epoch_ms($now::BIGINT))::DATE - $keep_days::INTEGER AS cut, min(started) AS oldest
  FROM logged_times
)
SELECT
  cut, coalesce(oldest < cut, false) AS is_due, oldest IS NULL AS is_empty,
  (SELECT coalesce(sum(requests), 0) FROM day_counts WHERE day < cut) AS requests
FROM logged;
