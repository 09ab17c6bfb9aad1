-- Notes the $reads whose file was edited in place: its beginning changed, or a new row stands no later than an old one.
INSERT INTO rewrites BY NAME
WITH reread AS (
  SELECT unnest(from_json($reads, '[{"read_id": "INTEGER", "is_rewritten": "BOOLEAN"}]'), recursive := true)
),
parts AS (
  SELECT
    read_id, is_visit, is_new, min(row_id) AS first_row, max(row_id) AS last_row, min(ts) AS started, max(ts) AS ended,
    min(line_offset) AS first_offset, max(line_offset) AS last_offset
  FROM (
    SELECT read_id, false AS is_visit, row_id >= $first_new_row AS is_new, row_id, ts, line_offset FROM request_rows
    UNION ALL
    SELECT read_id, true, row_id >= $first_new_visit, row_id, hour + to_seconds(second), line_offset FROM visit_rows
  )
  WHERE read_id >= $first_read AND read_id IN (SELECT read_id FROM reread)
  GROUP BY ALL
),
edited AS (
  SELECT read_id
  FROM (FROM parts WHERE is_new) AS new
  JOIN (FROM parts WHERE NOT is_new) AS old USING (read_id, is_visit)
  JOIN reread USING (read_id)
  WHERE is_rewritten OR new.first_offset <= old.last_offset
)
SELECT read_id, coalesce(latest, 0) + 1 AS edition, is_visit, first_row, last_row, started, ended
FROM parts
LEFT JOIN (SELECT read_id, max(edition) AS latest FROM rewrites GROUP BY read_id) USING (read_id)
WHERE is_new AND read_id IN (FROM edited);
