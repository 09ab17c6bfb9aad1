-- Which URLs does Google request most?
SELECT host, url, count(*) AS requests, min(ts) AS first_crawl, max(ts) AS last_crawl
FROM selected_rows
GROUP BY host, url
ORDER BY requests DESC, host, url;
