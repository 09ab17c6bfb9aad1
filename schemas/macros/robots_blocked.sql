-- The selected requests, counted by crawler and URL, that the given robots.txt forbids.
CREATE OR REPLACE MACRO robots_blocked() AS TABLE
SELECT robots.host, robots.url, robots.crawler, rule, line, count(*) AS requests, max(ts) AS last_crawl
FROM selected_rows AS crawled
JOIN robots ON robots.host IS NOT DISTINCT FROM crawled.host AND robots.url = crawled.url
  AND robots.crawler = coalesce(crawled.crawler, 'Googlebot')
WHERE NOT allowed
GROUP BY ALL;
