-- The requests without a host that lie near the times just loaded, for each source, if several layers logged then.
-- They need not be the new ones: the log that lacks hosts may have been read first.
WITH near AS (
  SELECT source, layer, count(*) FILTER (host IS NULL) AS requests
  FROM request_rows
  JOIN kinds USING (kind_id)
  WHERE ts BETWEEN epoch_ms($started) - INTERVAL 2 MINUTE AND epoch_ms($ended) + INTERVAL 2 MINUTE
  GROUP BY ALL
)
SELECT source, sum(requests) AS requests
FROM near
WHERE requests > 0 AND (SELECT count(DISTINCT layer) > 1 FROM near)
GROUP BY source
ORDER BY source;
