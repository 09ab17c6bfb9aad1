-- Runs a Crawl Stats query over the charts' steps, with all hosts as one if they are $merged.
WITH crawl_days AS (SELECT * REPLACE (CASE WHEN NOT $merged THEN host END AS host) FROM page_steps)
FROM ($statement);
