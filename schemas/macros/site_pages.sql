-- The site crawl's indexable pages, with Googlebot's requests for each. Of a host without logs nothing is known.
CREATE OR REPLACE MACRO site_pages() AS TABLE
SELECT site.host, site.url, depth, inlinks, coalesce(requests, 0) AS requests
FROM site_urls() AS site
LEFT JOIN googlebot_urls() AS crawled ON crawled.host IS NOT DISTINCT FROM site.host AND crawled.url = site.url
WHERE class = 'indexable page' AND is_selected_url(site.url) AND has_logs(site.host);
