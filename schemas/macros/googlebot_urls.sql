-- `url_sums`, worked out once if the scope keeps it.
CREATE OR REPLACE MACRO googlebot_urls() AS TABLE FROM query_table(kept_or('googlebot_urls', 'url_sums'));
