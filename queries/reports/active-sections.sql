-- Which top-level folders have pages that Google crawls and nobody visits? The report active-pages lists them.
--
-- Note: The share is of the crawled pages. The days are from a page's first crawl in these logs to its first visit.
-- Visits: counted or clicks
SELECT
  host,
  coalesce(section, 'All') AS section,
  count(*) AS pages,
  CASE WHEN count(visits) > 0 THEN count(*) FILTER (state = 'crawled and visited') END AS crawled_and_visited,
  CASE WHEN count(visits) = pages THEN count(*) FILTER (state = 'crawled only') END AS crawled_only,
  CASE WHEN count(visits) > 0 THEN count(*) FILTER (state = 'visited only') END AS visited_only,
  crawled_and_visited / nullif(crawled_and_visited + crawled_only, 0) AS active_share,
  sum(visits) AS visits,
  median(days_to_first_visit) AS median_days_to_first_visit
FROM (SELECT *, section_of(url) AS section FROM page_activity()) AS paths
GROUP BY host, ROLLUP (paths.section)
ORDER BY host, pages DESC, paths.section NULLS FIRST;
