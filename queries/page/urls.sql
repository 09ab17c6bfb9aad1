-- Which URLs did Google request most under each label of one $breakdown, and how many URLs are there?
-- `place` is as in trends.sql. Rows are counted by integers alone, and last-answers.sql has the rest.
WITH slices AS MATERIALIZED (
  SELECT
    kind_id,
    coalesce(list_position($hosts::JSON::VARCHAR[], host), 0) AS place,
    CASE $breakdown WHEN 'response' THEN response WHEN 'file_type' THEN file_type WHEN 'googlebot_type' THEN googlebot_type END AS label,
    dense_rank() OVER (ORDER BY place, label)::INTEGER AS slice_id
  FROM labelled_kinds
),
-- Only purpose pays for the join that finds it.
crawled AS (
  SELECT url_key, kind_id, ts, false AS is_discovery FROM selected_rows WHERE $breakdown <> 'purpose'
  UNION ALL
  SELECT url_key, kind_id, ts, purpose = 'Discovery' FROM selected_crawl WHERE $breakdown = 'purpose'
),
counted AS (
  SELECT slice_id, is_discovery, url_key, count(*) AS requests, max(ts) AS latest
  FROM crawled
  JOIN slices USING (kind_id)
  GROUP BY url_key, slice_id, is_discovery
),
-- Of equally requested URLs, the latest are the more telling.
winners AS MATERIALIZED (
  SELECT
    slice_id, is_discovery,
    count(*) AS url_count,
    unnest(max({'requests': requests, 'latest': latest, 'url_key': url_key}, $limit), recursive := true)
  FROM counted
  GROUP BY slice_id, is_discovery
)
SELECT
  place,
  CASE WHEN $breakdown <> 'purpose' THEN label WHEN is_discovery THEN 'Discovery' ELSE 'Refresh' END AS label,
  url_count, url_key::VARCHAR AS url_key, requests
FROM winners
JOIN (SELECT DISTINCT slice_id, place, label FROM slices) USING (slice_id)
ORDER BY requests DESC, latest DESC, url_key;
