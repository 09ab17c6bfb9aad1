  SELECT * REPLACE (NULL AS host) FROM query_table(kept_or('crawl_days', 'day_sums'))
