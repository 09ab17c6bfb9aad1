-- Which working pages does Google request least, and which has it left alone the longest?
--
-- Note: A page with 0 requests was crawled only before this period. One that Google never requested is in no log:
-- see --sitemap.
SELECT
  host,
  url,
  count(*) FILTER (is_selected_time(ts)) AS requests,
  max(ts) AS last_crawl
FROM selected_history()
GROUP BY host, url
HAVING bool_or(content = 'HTML' AND answer = 'good')
  AND max(ts) FILTER (answer = 'good') = max(ts)
ORDER BY requests, last_crawl, host, url;
