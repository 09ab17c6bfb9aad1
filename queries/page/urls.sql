-- Which URLs did Google request most under each label of one $breakdown, and how many URLs are there?
WITH slices AS MATERIALIZED (
  SELECT DISTINCT
    group_id, place,
    CASE $breakdown WHEN 'response' THEN response WHEN 'file_type' THEN file_type WHEN 'googlebot_type' THEN googlebot_type END AS label,
    dense_rank() OVER (ORDER BY place, label)::INTEGER AS slice_id
  FROM page_kinds
),
summed AS NOT MATERIALIZED (
  SELECT slice_id, url_key, sum(requests) AS requests, max(latest) AS latest
  FROM page_url_counts
  JOIN slices USING (group_id)
  GROUP BY url_key, slice_id
),
-- A URL has one Discovery at most, which is a row of its first crawls. Its other requests are Refresh.
discovered AS (
  SELECT url_key, rank_time(first_rank) AS found
  FROM scoped_states
  JOIN hosted_kinds ON kind_id = first_kind_id
  WHERE is_selected_time(found) AND purpose_of(first_row_id, status) = 'Discovery'
),
counted AS (
  SELECT *, false AS is_discovery FROM summed WHERE $breakdown <> 'purpose'
  UNION ALL
  SELECT slice_id, url_key, unnest([(found IS NOT NULL)::INTEGER, requests - (found IS NOT NULL)::INTEGER]), unnest([found, latest]), unnest([true, false])
  FROM summed
  LEFT JOIN discovered USING (url_key)
  WHERE $breakdown = 'purpose'
),
-- Of equally requested URLs, the latest are the more telling.
winners AS MATERIALIZED (
  SELECT
    slice_id, is_discovery,
    count(*) AS url_count,
    unnest(max({'requests': requests::BIGINT, 'latest': latest, 'url_key': url_key}, $limit), recursive := true)
  FROM counted
  WHERE requests > 0
  GROUP BY slice_id, is_discovery
)
SELECT
  place,
  CASE WHEN $breakdown <> 'purpose' THEN label WHEN is_discovery THEN 'Discovery' ELSE 'Refresh' END AS label,
  url_count, url_key::VARCHAR AS url_key, requests
FROM winners
JOIN (SELECT DISTINCT slice_id, place, label FROM slices) USING (slice_id)
ORDER BY requests DESC, latest DESC, url_key;
