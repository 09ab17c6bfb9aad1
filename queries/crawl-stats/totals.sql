-- How much did Google crawl each host? Failures are 5xx, 429 and timeouts. What the logs do not record is NULL.
SELECT
  host,
  sum(requests) AS requests,
  CASE WHEN sum(requests) = 0 THEN 0 ELSE sum(bytes) END AS bytes,
  CAST(sum(total_ms) AS DOUBLE) / nullif(sum(timed_requests), 0) AS avg_response_ms,
  sum(CASE WHEN is_failure THEN requests ELSE 0 END) AS failures,
  count(DISTINCT day) AS days
FROM crawl_days
GROUP BY host
ORDER BY requests DESC, host;
