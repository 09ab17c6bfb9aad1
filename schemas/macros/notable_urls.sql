-- `notable_url_sums`, worked out once if the scope keeps it.
CREATE OR REPLACE MACRO notable_urls() AS TABLE FROM query_table(kept_or('notable_urls', 'notable_url_sums'));
