-- Keeps the lines that could not be parsed, each once.
INSERT INTO rejected_lines BY NAME
SELECT DISTINCT ON (log_id, line_offset, line_hash) read_id, line_offset, line_hash, reason, line
FROM (
  SELECT unnest(from_json($lines, '[{
    "read_id": "INTEGER", "line_offset": "BIGINT", "line_hash": "UINTEGER", "reason": "VARCHAR", "line": "VARCHAR"
  }]'), recursive := true)
)
JOIN reads USING (read_id)
ANTI JOIN (SELECT log_id, line_offset, line_hash FROM rejected_lines JOIN reads USING (read_id))
  USING (log_id, line_offset, line_hash)
ORDER BY read_id, line_offset;
