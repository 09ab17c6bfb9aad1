-- What was found for each host, under which settings, and up to when it holds.
SELECT judged_hosts.host, settings, epoch_ms(valid_until) AS validUntil, coalesce(found, []) AS detections
FROM judged_hosts
LEFT JOIN (SELECT host, list(detection) AS found FROM detections GROUP BY host) AS stored
  ON stored.host IS NOT DISTINCT FROM judged_hosts.host;
