-- Each source's newest log: the one whose lines, from anybody, reach furthest.
WITH newest AS (
  SELECT source, max(ended) AS newest_line, arg_max(read_id, ended) AS read_id FROM log_spans GROUP BY source
),
counted AS (
  SELECT source, count(DISTINCT file) AS logs, max(read_at) AS last_read FROM logs GROUP BY source
)
SELECT counted.source, logs, last_read, newest_line, reads.name AS newest_log
FROM counted
LEFT JOIN newest USING (source)
LEFT JOIN reads USING (read_id)
ORDER BY counted.source;
