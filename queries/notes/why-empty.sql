-- Why is the selected crawl empty? What is stored for each host, the busiest first.
WITH sums AS (
  SELECT
    kind_id, verdict, counted, sum(requests) AS requests, sum(requests) FILTER (is_selected_time(slot)) AS in_period,
    min(first_request) AS first_request, max(last_request) AS last_request
  FROM slot_counts
  GROUP BY ALL
)
SELECT
  host,
  sum(if(counted, requests, 0)) AS crawl,
  coalesce(sum(in_period) FILTER (counted), 0) AS crawl_in_period,
  local_day(min(first_request) FILTER (counted)) AS first_day,
  local_day(max(last_request) FILTER (counted)) AS last_day,
  sum(if(verdict = 2, requests, 0)) AS spoofed,
  sum(if(verdict IN (0, 3), requests, 0)) AS unknown,
  sum(if(verdict = 1 AND NOT counted, requests, 0)) AS others
FROM sums
JOIN hosted_kinds USING (kind_id)
GROUP BY host
ORDER BY crawl DESC, sum(requests) DESC, host;
