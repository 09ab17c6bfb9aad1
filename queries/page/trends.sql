-- How did each row of the four breakdowns move from day to day, or hour to hour ($unit)?
-- `place` is the host's position in the list $hosts, from 1. All other hosts are added up under 0.
WITH labelled AS (
  SELECT
    coalesce(list_position($hosts::JSON::VARCHAR[], host), 0) AS place,
    day,
    unnest(['response', 'file_type', 'googlebot_type', 'purpose', 'purpose']) AS breakdown,
    unnest([response, file_type, googlebot_type, 'Discovery', 'Refresh']) AS label,
    unnest([requests, requests, requests, discoveries, requests - discoveries]) AS requests
  FROM page_steps
  WHERE day >= $first::TIMESTAMP
)
SELECT place, breakdown, label, date_diff($unit::VARCHAR, $first::TIMESTAMP, day::TIMESTAMP) AS position, sum(requests) AS requests
FROM labelled
WHERE requests > 0
GROUP BY ALL;
