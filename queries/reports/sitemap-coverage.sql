-- How much of the sitemap has Googlebot crawled, and what did it get? Takes --sitemap.
--
-- Note: "Never crawled" means not in these logs and this period.
-- Joins: sitemap
WITH listed AS (
  SELECT host, state, count(*) AS urls, urls / sum(urls) OVER (PARTITION BY host) AS share, min(url) AS example
  FROM sitemap_states()
  GROUP BY host, state
)
FROM listed
UNION ALL BY NAME
SELECT host, 'crawled but not listed' AS state, count(*) AS urls, arg_max(url, (requests, url)) AS example
FROM unlisted_pages()
GROUP BY host
ORDER BY host, share DESC NULLS LAST, state;
