-- Which of the last 30 days' requests would this robots.txt have blocked? Takes --robots.
-- Days: 30
-- Joins: robots
SELECT
  host, url, rule, line, sum(requests) AS requests, string_agg(crawler, ', ' ORDER BY crawler) AS crawlers,
  max(last_crawl) AS last_crawl
FROM robots_blocked()
GROUP BY host, url, rule, line
ORDER BY requests DESC, host, url, line;
