-- How much of the crawl found new URLs, and how much refreshed known ones? "New" means first seen in the stored logs.
WITH purposes AS (
  SELECT host, 'Discovery' AS label, sum(discoveries) AS requests FROM crawl_days GROUP BY host
  UNION ALL
  SELECT host, 'Refresh', sum(requests - discoveries) FROM crawl_days GROUP BY host
)
SELECT host, label, requests, CAST(requests AS DOUBLE) / sum(requests) OVER (PARTITION BY host) AS share
FROM purposes
WHERE requests > 0
ORDER BY host, requests DESC, label;
