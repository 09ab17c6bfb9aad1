-- Which of Google's crawlers came? Shares are of the host's requests.
SELECT
  host,
  googlebot_type AS label,
  sum(requests) AS requests,
  CAST(sum(requests) AS DOUBLE) / sum(sum(requests)) OVER (PARTITION BY host) AS share
FROM crawl_days
WHERE requests > 0
GROUP BY host, googlebot_type
ORDER BY host, requests DESC, label;
