-- Which pages are crawled and visited, crawled only or visited only, and how long after its first crawl was each visited?
--
-- Note: A page is a path, with all its queries, that answered Googlebot or a visitor well. "Visited only" means that
-- Googlebot did not request it in this period.
-- Note: A first crawl is the first in these logs, so the days to a first visit mean little for a page older than they are.
-- With: active-sections
-- Shows: host url state visits requests last_crawl days_to_first_visit
-- Visits: counted or clicks
SELECT host, url, state, visits, requests, last_crawl, first_crawl, first_visit, days_to_first_visit
FROM page_activity()
ORDER BY coalesce(visits, 0) DESC, requests DESC, host, url;
