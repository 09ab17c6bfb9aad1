-- What robots.txt is asked, for the hosts that have one ('' stands for no host): each selected URL for each crawler
-- that fetched it, and each listed or planned URL for Googlebot; or only $url. Without user agents, Googlebot is the crawler.
CREATE OR REPLACE TEMP TABLE robots_questions AS
WITH hosts AS (
  SELECT nullif(unnest($hosts::JSON::VARCHAR[]), '') AS host
),
readers AS (
  SELECT unnest(coalesce(getvariable('selected_crawlers')::VARCHAR[], ['Googlebot Smartphone'])) AS crawler
),
questions AS (
  SELECT host, url, coalesce(crawler, 'Googlebot') AS crawler
  FROM selected_rows
  WHERE row_id IN (
    SELECT min(row_id) FROM selected_rows
    WHERE $url::VARCHAR IS NULL OR url_key IN (FROM keys_near($url::VARCHAR)) AND url = $url::VARCHAR
    GROUP BY url_key, crawler
  )
  UNION
  SELECT host, url, crawler FROM sitemap, readers WHERE $url::VARCHAR IS NULL
  UNION
  SELECT coalesce(new_host, host), new_url, crawler FROM redirect_map, readers WHERE $url::VARCHAR IS NULL AND new_url IS NOT NULL
  UNION
  -- A crawler that obeys fetches nothing that would show it to be kept out.
  SELECT host, '/', crawler FROM hosted_kinds SEMI JOIN watched_crawlers USING (crawler) WHERE $url::VARCHAR IS NULL
  UNION
  SELECT host, $url::VARCHAR, crawler FROM hosts, readers WHERE $url::VARCHAR IS NOT NULL
)
SELECT (row_number() OVER () - 1)::INTEGER AS id, *
FROM questions
SEMI JOIN hosts ON hosts.host IS NOT DISTINCT FROM questions.host;

CREATE OR REPLACE TEMP TABLE robots_answers (id INTEGER, allowed BOOLEAN, rule VARCHAR, line INTEGER);
