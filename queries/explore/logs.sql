-- Which times does each log cover? The newest come first.
SELECT
  reads.source, name AS file, format, min(started) AS first_line, max(ended) AS last_line, length AS bytes, missing AS lacks, read_at
FROM reads
LEFT JOIN log_spans USING (read_id)
WHERE NOT replaced
  AND (getvariable('selected_host') IS NULL OR reads.source IN (SELECT source FROM coverage WHERE is_selected_host(host)))
GROUP BY read_id, reads.source, name, format, length, missing, read_at
HAVING (last_line < getvariable('selected_since')::TIMESTAMP OR first_line >= getvariable('selected_until')::TIMESTAMP) IS NOT true
ORDER BY last_line DESC NULLS LAST, file;
