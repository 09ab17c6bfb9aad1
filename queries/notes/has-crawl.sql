-- Does the selection hold any crawl request?
SELECT count(*) = 1 AS has_crawl FROM (SELECT 1 FROM selected_rows LIMIT 1);
