-- The pages that answer Googlebot well, on hosts that have a sitemap which does not list them.
CREATE OR REPLACE MACRO unlisted_pages() AS TABLE
SELECT *
FROM googlebot_urls() AS crawled
WHERE content = 'HTML' AND answers AND resource_loads < requests AND NOT is_robots
  AND EXISTS (FROM sitemap WHERE sitemap.host IS NOT DISTINCT FROM crawled.host)
  AND NOT EXISTS (FROM sitemap WHERE sitemap.host IS NOT DISTINCT FROM crawled.host AND sitemap.url = crawled.url);
