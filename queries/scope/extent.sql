-- Which days does the selected host have data for? Logs that go on after its last request count too, as days without
-- a crawl, unless they would push that request out of the default period.
WITH ends AS (
  SELECT
    min(started) AS oldest, max(ended) AS farthest, max(ended) FILTER (NOT is_stray) AS latest,
    max(last_request) FILTER (NOT is_stray) AS last_request
  FROM logged_times
)
SELECT timezone($timezone::VARCHAR, timezone('UTC', COLUMNS(*)))::DATE
FROM (
  SELECT
    oldest, latest, farthest,
    CASE WHEN latest >= last_request + to_days($default_days::INTEGER - 1) THEN last_request ELSE latest END AS newest
  FROM ends
);
