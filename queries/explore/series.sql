-- The charts: the table `daily` of Crawl Stats over their steps, with all hosts as one, and the errors.
WITH crawl_days AS MATERIALIZED (
$steps
)
SELECT day AS step, requests, coalesce(errors, 0) AS errors, failures, bytes, avg_response_ms
FROM ($statement)
LEFT JOIN (SELECT day, sum(requests) AS errors FROM crawl_days WHERE is_error(outcome) GROUP BY day) USING (day)
ORDER BY step;
