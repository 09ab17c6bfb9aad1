-- Which indexable pages of the site crawl did Googlebot not request? Takes --site-crawl.
--
-- Note: Uncrawled means not in these logs and this period. Google can leave an indexed page alone for weeks, and a
-- CDN's cache hides requests from the server's log.
-- Joins: site_crawl
-- Keeps: googlebot_urls
-- Visits: at stake
WITH waiting AS (
  SELECT *, NULL AS since FROM site_pages() WHERE requests = 0
)
SELECT host, url, visits, depth, inlinks
FROM visits_at_stake('waiting')
ORDER BY coalesce(visits, 0) DESC, depth, inlinks DESC, host, url;
