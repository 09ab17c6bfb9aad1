-- Where do Google's requests go, by week, segment and class of URL? Takes --site-crawl.
--
-- Note: Each request is in one class: a redirect or an error if it got one, and otherwise what the site crawl found
-- at its URL. A week begins on Monday, and a share is of its segment in that week.
-- Joins: site_crawl
-- With: crawl-classes
SELECT
  host,
  date_trunc('week', day)::DATE AS week,
  coalesce(segment, '(no segment)') AS segment,
  class,
  count(*) AS requests,
  requests / sum(requests) OVER (PARTITION BY host, week, coalesce(segment, '(no segment)')) AS share,
  count(DISTINCT url_key) AS urls
FROM classed_requests()
GROUP BY 1, 2, 3, 4
ORDER BY host, week DESC, 3, requests DESC, class;
