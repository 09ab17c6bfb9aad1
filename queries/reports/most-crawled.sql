-- Which URLs does Google request most?
SELECT
  host,
  url,
  count(*) AS requests,
  count(*) FILTER (is_error(outcome)) AS errors,
  arg_max_null(status, ts) AS last_status,
  max(ts) AS last_crawl
FROM selected_rows
GROUP BY host, url
ORDER BY requests DESC, host, url;
