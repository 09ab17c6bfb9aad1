-- How often each signal counts on each host, and how many rows the other rules have, so that a rule with too little to
-- go on asks no further. With hundreds of small hosts, the number of statements is most of the cost.
SELECT host_id AS hostId, signal, count(*) AS marks
FROM (
  SELECT host_id, signal FROM alert_marks WHERE counts
  UNION ALL
  SELECT host_id, 'robots' FROM alert_robots
  UNION ALL
  SELECT host_id, 'key-url' FROM alert_troubles WHERE key_url IS NOT NULL
  UNION ALL
  SELECT host_id, 'resized' FROM alert_resized
  UNION ALL
  SELECT host_id, 'failed-again' FROM alert_troubles WHERE is_failure AND is_indexing
  GROUP BY host_id, url_key, healed HAVING count(*) >= $failures
)
GROUP BY host_id, signal;
