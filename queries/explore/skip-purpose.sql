-- Under most filters, telling a URL's first crawl from the others means reading every row. This leaves it undone.
SET VARIABLE skips_firsts = nullif(filters_rows() OR selects_crawlers(), false);
SELECT getvariable('skips_firsts') IS NOT NULL AS is_skipped;
