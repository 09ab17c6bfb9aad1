-- Notes the rows that came from a last line without a newline.
INSERT INTO open_lines BY NAME
SELECT row_id, make_timestamp(time * 1000) AS ts, length, names_log
FROM (
  SELECT unnest(from_json($lines, '[{"row_id": "BIGINT", "time": "BIGINT", "length": "INTEGER", "names_log": "BOOLEAN"}]'), recursive := true)
);
