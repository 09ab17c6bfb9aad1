-- How much each rule has to go on at each host, so that one with too little asks no further. With hundreds of small
-- hosts, the number of statements is most of the cost. No window spans over two days, so a signal gives its busiest two.
WITH days AS (
  SELECT host_id, signal, time // 86400000 AS day, count(*) AS marks FROM alert_marks WHERE counts GROUP BY ALL
  UNION ALL
  SELECT host_id, 'resized', day, count(*) FROM alert_resized GROUP BY host_id, day
),
long_spells AS (
  SELECT host_id
  FROM alert_troubles
  WHERE is_failure AND is_indexing
  GROUP BY host_id, url_key, healed
  HAVING count(*) >= $failures
)
SELECT host_id AS hostId, signal, max(marks)::BIGINT AS marks
FROM (
  SELECT host_id, signal, sum(marks) OVER (PARTITION BY host_id, signal ORDER BY day RANGE 1 PRECEDING) AS marks FROM days
  UNION ALL
  SELECT host_id, 'robots', count(*) FROM alert_robots GROUP BY host_id
  UNION ALL
  SELECT host_id, 'key-url', count(key_url) FROM alert_troubles GROUP BY host_id
  UNION ALL
  SELECT host_id, 'failed-again', count(*) FROM long_spells GROUP BY host_id
)
GROUP BY host_id, signal;
