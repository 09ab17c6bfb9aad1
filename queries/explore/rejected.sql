-- Which lines named a crawler and could not be read, and why? Such a line has no known host, and may have no time.
SELECT source, file, reason, count(*) AS lines, arg_max(line, line_offset) AS example
FROM rejected
WHERE ts IS NULL OR is_selected_time(ts)
GROUP BY ALL
ORDER BY lines DESC, source, file, reason;
