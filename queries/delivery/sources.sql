-- Each source's newest log: the one whose lines, from anybody, reach furthest.
WITH newest AS (
  SELECT source, max(ended) AS newest_line, arg_max(log_id, ended) AS log_id FROM log_spans GROUP BY source
),
named AS (
  SELECT log_id, arg_max(name, read_at) AS newest_log FROM reads WHERE log_id IN (SELECT log_id FROM newest) GROUP BY log_id
),
counted AS (
  SELECT source, count(*) AS logs, max(read_at) AS last_read FROM logs GROUP BY source
)
SELECT source, logs, newest_line, newest_log, last_read
FROM counted
LEFT JOIN newest USING (source)
LEFT JOIN named USING (log_id)
ORDER BY source;
