-- A line without a newline can look whole and not be. Its row gives way to that of a longer line at the same place
-- and time, whichever of the two was read first.
CREATE OR REPLACE TEMP TABLE outgrown AS
WITH lines AS NOT MATERIALIZED (
  SELECT row_id, log_id, line_offset, request_rows.ts, path, ip, url_key, open_lines.length, names_log
  FROM request_rows
  JOIN reads USING (read_id)
  LEFT JOIN open_lines USING (row_id)
  WHERE request_rows.ts BETWEEN epoch_ms($started) AND epoch_ms($ended)
)
SELECT short.row_id, short.url_key, short.ts, long.row_id AS successor
FROM lines AS short
JOIN lines AS long USING (line_offset, ts)
WHERE short.row_id IN (SELECT row_id FROM open_lines)
  AND long.row_id != short.row_id
  AND (long.length IS NULL OR long.length > short.length)
  AND (long.log_id = short.log_id OR (short.names_log AND long.ip = short.ip))
  AND (long.path = short.path OR (long.log_id = short.log_id AND long.ip = short.ip AND starts_with(long.path, short.path)));

INSERT INTO successors SELECT successor, false FROM outgrown WHERE row_id < $first_new_row;
INSERT INTO touched SELECT url_key, ts FROM outgrown;
DELETE FROM request_rows WHERE row_id IN (SELECT row_id FROM outgrown);
DELETE FROM open_lines WHERE row_id IN (SELECT row_id FROM outgrown);
