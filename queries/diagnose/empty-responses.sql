-- Which pages last answered Googlebot with 201, 202 or 204, or with 200 and next to no body?
WITH pages AS (
  SELECT host, url, path, last_status, ok_bytes, requests, last_crawl
  FROM googlebot_urls()
  WHERE last_outcome = 'success' AND content = 'HTML' AND coalesce(last_method, 'GET') = 'GET'
    -- Beacons and API calls are meant to be empty, and a challenge that the firewall names is another problem.
    AND resource_loads = 0 AND NOT is_robots AND last_edge_action IS NULL
),
-- The smallest real page, an application's shell, still compresses to some 400 bytes. A CDN also counts the headers,
-- so the floor is higher where pages are large. A log that gives every size as 0 shows nothing.
floors AS (
  SELECT host, greatest(256, least(1000, median(ok_bytes) / 20)) AS floor_bytes
  FROM pages
  GROUP BY host
  HAVING EXISTS (FROM host_days() AS days WHERE days.host IS NOT DISTINCT FROM pages.host AND bytes > 0)
)
SELECT
  pages.host, url, last_status AS status, ok_bytes AS bytes, requests, last_crawl,
  count(*) OVER by_host AS overall_urls
FROM pages
LEFT JOIN floors ON floors.host IS NOT DISTINCT FROM pages.host
WHERE (last_status IN (201, 202, 204) OR (last_status = 200 AND ok_bytes < floor_bytes))
  AND NOT regexp_matches(path, '^/(google[0-9a-f]+\.html$|\.well-known/|api/|cdn-cgi/|wp-json/)')
WINDOW by_host AS (PARTITION BY pages.host)
-- A lone tiny 200 may be a health check, but no page is meant to answer 201, 202 or 204.
QUALIFY (overall_urls >= 3 OR bool_or(url = '/' OR (last_status <> 200 AND requests >= 3)) OVER by_host)
  AND is_shown(row_number() OVER (by_host ORDER BY requests DESC, url))
ORDER BY pages.host, requests DESC, url;
