-- A table of Crawl Stats with all hosts as one.
WITH crawl_days AS (SELECT * REPLACE (NULL AS host) FROM query_table(kept_or('crawl_days', 'day_sums')))
SELECT * EXCLUDE (host) FROM ($statement);
