-- Which other URLs that Google crawled differ from $path only in their query, case or final slash?
SELECT host, url, count(*) AS requests, arg_max_null(status, (ts, row_id)) AS last_status, max(ts) AS last_crawl
FROM url_rows
WHERE rtrim(lower(path), '/') = rtrim(lower($path), '/') AND url <> $url
GROUP BY host, url
ORDER BY requests DESC, host, url
LIMIT 10;
