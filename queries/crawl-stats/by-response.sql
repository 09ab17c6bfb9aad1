-- What answers did Google get? Shares are of the host's requests.
SELECT
  host,
  response AS label,
  sum(requests) AS requests,
  CAST(sum(requests) AS DOUBLE) / sum(sum(requests)) OVER (PARTITION BY host) AS share
FROM crawl_days
WHERE requests > 0
GROUP BY host, response
ORDER BY host, requests DESC, label;
