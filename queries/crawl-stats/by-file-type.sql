-- What types of file did Google get? Shares are of the host's requests.
SELECT
  host,
  file_type AS label,
  sum(requests) AS requests,
  CAST(sum(requests) AS DOUBLE) / sum(sum(requests)) OVER (PARTITION BY host) AS share
FROM crawl_days
WHERE requests > 0
GROUP BY host, file_type
ORDER BY host, requests DESC, label;
