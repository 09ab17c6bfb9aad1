-- Which pages answer Googlebot well, though the site crawl did not reach them? Takes --site-crawl.
--
-- Note: Link to those that should rank, and retire the others. A site crawl that was stopped early, or an export of
-- only some of its URLs, makes orphans of the rest.
-- Note: A page of the site crawl with further parameters is no orphan, and neither is an old URL of the redirect map.
-- Joins: site_crawl sitemap? redirect_map?
-- Keeps: googlebot_urls
-- Visits: at stake
WITH pages AS (
  FROM googlebot_urls() AS crawled
  WHERE content = 'HTML' AND answers AND resource_loads < requests AND NOT is_robots AND NOT is_machinery(path)
    AND coalesce(last_type NOT IN ('Image', 'Video'), true)
    -- The report migration judges these.
    AND NOT EXISTS (FROM redirect_map AS map WHERE map.host IS NOT DISTINCT FROM crawled.host AND map.url = crawled.url AND NOT stays)
),
orphans AS (
  SELECT host, url, requests, first_crawl, last_crawl, NULL AS since
  FROM beside_site_crawl('pages')
  -- A site crawler that was given a sitemap also lists the pages to which it found no link.
  WHERE NOT is_variant AND (NOT is_listed OR (
    listed_class = 'indexable page' AND depth IS NULL AND inlinks = 0 AND EXISTS (FROM site_crawl WHERE depth > 0)
  ))
)
SELECT
  orphans.host, orphans.url, visits, requests,
  CASE WHEN EXISTS (FROM sitemap WHERE host IS NOT DISTINCT FROM orphans.host) THEN sitemap.url IS NOT NULL END AS in_sitemap,
  first_crawl, last_crawl
FROM visits_at_stake('orphans') AS orphans
LEFT JOIN sitemap ON sitemap.host IS NOT DISTINCT FROM orphans.host AND sitemap.url = orphans.url
ORDER BY coalesce(visits, 0) DESC, requests DESC, orphans.host, orphans.url;
