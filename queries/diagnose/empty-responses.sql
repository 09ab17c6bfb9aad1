-- Which pages last answered Googlebot with 201, 202 or 204, or with 200 and next to no body?
SELECT
  host, url, last_status AS status, ok_bytes AS bytes, requests, last_crawl,
  count(*) OVER by_host AS overall_urls
FROM googlebot_urls() AS crawled
-- The smallest real page, an application's shell, still compresses to some 400 bytes.
WHERE (last_status IN (201, 202, 204) OR (last_status = 200 AND ok_bytes < 256 AND EXISTS (
    FROM host_days() AS days WHERE days.host IS NOT DISTINCT FROM crawled.host AND bytes > 0
  )))
  AND last_outcome = 'success' AND content = 'HTML' AND coalesce(last_method, 'GET') = 'GET'
  -- Beacons, API calls and proofs of ownership are meant to be empty, and a firewall's challenge is another problem.
  AND resource_loads = 0 AND NOT is_robots AND last_edge_action IS NULL
  AND NOT regexp_matches(path, '^/(google[0-9a-f]+\.html$|\.well-known/|api/)')
WINDOW by_host AS (PARTITION BY host)
QUALIFY (overall_urls >= 3 OR bool_or(url = '/') OVER by_host)
  AND is_shown(row_number() OVER (by_host ORDER BY requests DESC, url))
ORDER BY host, requests DESC, url;
