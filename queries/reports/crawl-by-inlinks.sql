-- How much of the site's indexable pages does Googlebot request, by the internal links to them? Takes --site-crawl.
-- Joins: site_crawl
-- Keeps: googlebot_urls
SELECT
  host,
  MAP {0: '0', 1: '1', 2: '2 to 4', 5: '5 to 9', 10: '10 to 49', 50: '50 to 199', 200: '200 or more'}[step] AS inlinks,
  * EXCLUDE (host, step)
FROM crawl_by('inlinks')
ORDER BY host, step;
