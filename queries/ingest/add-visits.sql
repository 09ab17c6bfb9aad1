-- Stores the staged visits that have a kind. With a join, several threads would each start a row group of their own, to
-- be merged and compressed a second time.
INSERT INTO visit_rows BY NAME
SELECT
  row_id::BIGINT AS row_id,
  read_id,
  line_offset,
  epoch_ms(time::BIGINT // 3600000 * 3600000) AS hour,
  time::BIGINT % 3600000 // 1000 AS second,
  kind AS kind_id,
  without_session(path) AS path,
  nullif(bytes, -1) AS bytes,
  nullif(request_key, 0) AS request_key,
  false AS duplicate,
  false AS shadowed
FROM staged_visits()
WHERE kind != 0;
