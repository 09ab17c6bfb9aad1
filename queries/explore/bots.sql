-- Which crawlers came, and how many of their requests were really theirs? Each layer of logs has its own row.
-- Where an operator publishes no addresses, the errors and bytes are those of the claims.
WITH sums AS (
  SELECT kind_id, verdict, sum(requests) AS requests, sum(bytes) AS sent, max(last_request) AS last_request
  FROM selected_counts
  GROUP BY ALL
)
SELECT
  coalesce(crawler, 'Unknown') AS crawler, operator, purpose, layer, is_by_claim,
  sum(if(verdict = 1, requests, 0)) AS verified,
  sum(if(verdict = 2, requests, 0)) AS spoofed,
  sum(if(verdict IN (1, 2), 0, requests)) AS unknown,
  sum(if((verdict = 1 OR is_by_claim) AND is_error(outcome), requests, 0)) AS errors,
  sum(if(verdict = 1 OR is_by_claim, sent, 0 * sent)) AS bytes,
  max(last_request) AS last_seen
FROM sums
JOIN scoped_kinds USING (kind_id)
LEFT JOIN crawler_facts USING (crawler)
WHERE is_selected_host(host)
GROUP BY ALL
ORDER BY verified DESC, spoofed + unknown DESC, crawler, layer;
