-- `first_crawl` is not NULL for a URL's earliest request. A 304 shows that Google knew the URL before the logs begin.
CREATE OR REPLACE MACRO purpose_of(first_crawl, status) AS
CASE WHEN first_crawl IS NOT NULL AND status IS DISTINCT FROM 304 THEN 'Discovery' ELSE 'Refresh' END;
