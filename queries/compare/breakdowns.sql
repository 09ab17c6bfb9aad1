-- How do the logs of $hosts (a JSON list) divide by host and by the four breakdowns, in the selected period?
WITH sums AS (
  SELECT *
  FROM crawl_days
  SEMI JOIN (SELECT unnest($hosts::JSON::VARCHAR[]) AS host) AS hosts ON hosts.host IS NOT DISTINCT FROM crawl_days.host
),
labelled (breakdown, label, requests) AS (
  SELECT 'host', host, requests FROM sums
  UNION ALL SELECT 'response', response, requests FROM sums
  UNION ALL SELECT 'file_type', file_type, requests FROM sums
  UNION ALL SELECT 'googlebot_type', googlebot_type, requests FROM sums
  UNION ALL SELECT 'purpose', 'Discovery', discoveries FROM sums
  UNION ALL SELECT 'purpose', 'Refresh', requests - discoveries FROM sums
)
SELECT breakdown, label, sum(requests) AS requests, sum(requests) / sum(sum(requests)) OVER (PARTITION BY breakdown) AS share
FROM labelled
GROUP BY breakdown, label
HAVING sum(requests) > 0
ORDER BY breakdown, requests DESC, label;
