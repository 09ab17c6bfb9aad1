-- Gives those lines a time, and the text that is kept today. The nearest earlier request that is stored is a crawler's.
UPDATE rejected_lines
SET is_raw = false, line = revised.line, ts = revised.ts
FROM (
  WITH lines AS MATERIALIZED (
    SELECT stored_row, read_id, line_offset, staged.line, epoch_ms(nullif(time, -1)::BIGINT) AS ts
    FROM staged_revisions() AS staged
    JOIN rejected_lines ON rejected_lines.rowid = stored_row::BIGINT
  )
  SELECT stored_row, line, coalesce(lines.ts, earlier.ts) AS ts
  FROM lines
  ASOF LEFT JOIN (
    SELECT read_id, line_offset, ts FROM request_rows WHERE read_id IN (SELECT read_id FROM lines WHERE ts IS NULL)
  ) AS earlier USING (read_id, line_offset)
) AS revised
WHERE rejected_lines.rowid = stored_row::BIGINT;
