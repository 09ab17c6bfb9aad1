-- Where a sitemap's entries wait until all are read.
CREATE OR REPLACE TEMP TABLE listed_urls (host VARCHAR, url VARCHAR, lastmod TIMESTAMP, file VARCHAR);
