-- The site crawl with one row for each URL, as the logs have it: of http and https, the one that is a page counts.
-- `class` is NULL where the site crawler did not get to read the URL.
CREATE OR REPLACE MACRO site_urls() AS TABLE
SELECT
  * EXCLUDE (scheme),
  CASE
    WHEN status = 0 OR reason = 'Blocked by robots.txt' THEN NULL
    WHEN status BETWEEN 300 AND 399 OR reason = 'Redirected' THEN 'redirect'
    WHEN status >= 400 THEN 'error'
    WHEN NOT is_html THEN 'resource'
    WHEN indexable IS NOT false THEN 'indexable page'
    WHEN reason = 'Canonicalised' THEN 'canonicalised'
    ELSE 'noindex'
  END AS class
FROM site_crawl
WHERE is_selected_host(host)
QUALIFY row_number() OVER (PARTITION BY host, url ORDER BY indexable DESC, status = 200 DESC, scheme DESC) = 1;
