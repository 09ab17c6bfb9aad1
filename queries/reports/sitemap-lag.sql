-- How many days pass from a URL's lastmod to its next crawl? Takes --sitemap.
--
-- Note: Only a lastmod within the logs counts, and one without a time counts from midnight UTC. The days leave out the
-- URLs that still wait, so they are too low while many do.
-- Joins: sitemap
SELECT
  host,
  count(*) AS changed_urls,
  count(next_crawl) AS crawled_since,
  changed_urls - crawled_since AS waiting,
  round(median(days_to_crawl), 2) AS median_days,
  round(quantile_disc(days_to_crawl, 0.9), 2) AS p90_days,
  round(max(days_to_crawl), 2) AS longest_days
FROM sitemap_lags()
GROUP BY host
ORDER BY changed_urls DESC, host;
