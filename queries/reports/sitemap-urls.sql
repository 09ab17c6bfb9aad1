-- What did Googlebot make of each URL in the sitemap? Those that fail or wait come first. Takes --sitemap.
-- Joins: sitemap
SELECT states.host, states.url, state, last_status, requests, states.lastmod, last_crawl, round(days_to_crawl, 2) AS days_to_crawl
FROM sitemap_states() AS states
LEFT JOIN sitemap_lags() AS lags ON lags.host IS NOT DISTINCT FROM states.host AND lags.url = states.url
ORDER BY
  list_position(['listed but not 200', 'never crawled', 'not crawled since lastmod', 'crawled'], state),
  requests DESC, states.host, states.url;
