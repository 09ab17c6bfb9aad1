-- One row for each host and URL.
CREATE OR REPLACE TEMP TABLE kept_sitemap AS
SELECT host, url, max(lastmod) AS lastmod, min(file) AS file FROM placed_rows GROUP BY host, url;
