-- Each source's newest log: the one whose lines, from anybody, reach furthest.
WITH newest AS (
  -- A line dated long after it was read says nothing about how far the logs have come.
  SELECT log_spans.source, max(ended) AS newest_line, arg_max(read_id, ended) AS read_id
  FROM log_spans
  JOIN reads USING (read_id)
  WHERE started <= read_at + INTERVAL 1 DAY
  GROUP BY log_spans.source
),
counted AS (
  SELECT source, count(DISTINCT file) AS logs, max(read_at) AS last_read FROM logs GROUP BY source
)
SELECT counted.source, logs, last_read, newest_line, reads.name AS newest_log
FROM counted
LEFT JOIN newest USING (source)
LEFT JOIN reads USING (read_id)
ORDER BY counted.source;
