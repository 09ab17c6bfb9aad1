SELECT
  host, url, requests, errors, last_status, last_answer, last_crawl, total_ms / nullif(timed, 0) AS avg_response_ms,
  visits, clicks, depth, inlinks, indexability
FROM chosen
ORDER BY $order NULLS LAST, url, host;
