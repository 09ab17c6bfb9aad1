-- Which pages last answered Googlebot with 201, 202 or 204, or with 200 and next to no body?
WITH small AS (
  SELECT host, url, url_key, last_status, ok_bytes, max_bytes, requests, last_crawl
  FROM notable_urls()
  WHERE last_outcome = 'success' AND content = 'HTML' AND coalesce(last_method, 'GET') = 'GET'
    -- Beacons and API calls are meant to be empty, and a challenge that the firewall names is another problem.
    AND resource_loads = 0 AND NOT is_robots AND last_edge_action IS NULL
    AND NOT is_machinery(path) AND NOT is_incident(host, url, last_answer, last_crawl)
    AND (last_status IN (201, 202, 204) OR (last_status = 200 AND ok_bytes < 1000))
),
-- The smallest real page, an application's shell, still compresses to some 400 bytes. A CDN also counts the headers,
-- so the floor is higher where pages are large. A log that gives every size as 0 shows nothing.
floors AS (
  SELECT host, greatest(256, least(1000, median(bytes / requests) / 20)) AS floor_bytes
  FROM selected_counts
  JOIN (SELECT kind_id, host FROM scoped_kinds WHERE is_whole_page) AS pages USING (kind_id)
  WHERE counted AND EXISTS (FROM small)
    AND EXISTS (FROM host_days() AS days WHERE days.host IS NOT DISTINCT FROM pages.host AND days.bytes > 0)
  GROUP BY host
),
judged AS (
  SELECT small.*, floor_bytes
  FROM small
  LEFT JOIN floors ON floors.host IS NOT DISTINCT FROM small.host
  WHERE last_status <> 200 OR ok_bytes < floor_bytes
),
filled AS (
  SELECT url_key, max(ts) AS last_whole
  FROM period_rows
  JOIN (FROM judged WHERE max_bytes >= floor_bytes) USING (url_key)
  SEMI JOIN (FROM kinds WHERE status = 200) USING (kind_id)
  WHERE bytes >= floor_bytes
  GROUP BY url_key
),
empty AS (
  SELECT host, url, last_status AS status, ok_bytes AS bytes, requests, last_crawl, last_whole AS since
  FROM judged
  LEFT JOIN filled USING (url_key)
  -- A proxy and the server behind it can write one request into the same log, one of them with hardly a size.
  WHERE coalesce(last_whole < last_crawl - INTERVAL 10 SECONDS, true)
  WINDOW by_host AS (PARTITION BY host)
  -- A lone tiny 200 may be a health check, but no page is meant to answer 201, 202 or 204.
  QUALIFY count(*) OVER by_host >= 3 OR bool_or(url = '/' OR (last_status <> 200 AND requests >= 3)) OVER by_host
)
SELECT * EXCLUDE (since), count(*) OVER by_host AS overall_urls, sum(visits) OVER by_host AS overall_visits
FROM visits_at_stake('empty')
WINDOW by_host AS (PARTITION BY host)
QUALIFY is_shown(row_number() OVER (by_host ORDER BY coalesce(visits, 0) DESC, requests DESC, url))
ORDER BY host, coalesce(visits, 0) DESC, requests DESC, url;
