-- Where did Google's requests go over the whole period, by class of URL? Takes --site-crawl.
-- Joins: site_crawl
SELECT
  host, class, count(*) AS total_requests, total_requests / sum(total_requests) OVER (PARTITION BY host) AS share,
  count(DISTINCT url_key) AS urls
FROM classed_requests()
GROUP BY host, class
ORDER BY host, total_requests DESC, class;
