-- How much did Google crawl each host on each day? A day that no log covers has no row: it is unknown, not zero.
SELECT
  host,
  day,
  sum(requests) AS requests,
  CASE WHEN sum(requests) = 0 THEN 0 ELSE sum(bytes) END AS bytes,
  CAST(sum(total_ms) AS DOUBLE) / nullif(sum(timed_requests), 0) AS avg_response_ms,
  sum(CASE WHEN is_failure THEN requests ELSE 0 END) AS failures
FROM crawl_days
GROUP BY host, day
ORDER BY host, day;
