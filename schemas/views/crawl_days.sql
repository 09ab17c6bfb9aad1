-- What the Crawl Stats queries read: `day_sums`, worked out once if the scope keeps it.
CREATE OR REPLACE VIEW crawl_days AS
FROM query_table(kept_or('crawl_days', 'day_sums'));
