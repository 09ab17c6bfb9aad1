-- Each listed URL beside what Googlebot made of it. A host without logs is unknown, not uncrawled.
CREATE OR REPLACE MACRO sitemap_states() AS TABLE
SELECT
  sitemap.host, sitemap.url, lastmod, last_crawl, last_status, last_answer, last_location, last_failed, errors,
  url_key, coalesce(requests, 0) AS requests,
  CASE
    WHEN NOT has_logs(sitemap.host) THEN 'no logs for this host'
    WHEN last_crawl IS NULL THEN 'never crawled'
    WHEN NOT answers THEN 'listed but not 200'
    WHEN last_crawl < lastmod THEN 'not crawled since lastmod'
    ELSE 'crawled'
  END AS state
FROM sitemap
LEFT JOIN googlebot_urls() AS crawled ON crawled.host IS NOT DISTINCT FROM sitemap.host AND crawled.url = sitemap.url
WHERE is_selected_host(sitemap.host) AND is_selected_url(sitemap.url);
