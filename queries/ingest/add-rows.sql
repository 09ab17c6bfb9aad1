-- Stores the staged rows. A row starts out counted if it qualifies by itself; settling then looks at its neighbours.
-- Without a join, one thread appends to the table's last row group. Several would each start their own, to be merged
-- and compressed a second time. So both look-ups are lists of flags, by id: see list-crawl-kinds.sql and
-- list-stored.sql.
INSERT INTO request_rows BY NAME
SELECT
  row_id::BIGINT AS row_id,
  read_id,
  line_offset,
  line_hash,
  make_timestamp((time * 1000)::BIGINT) AS ts,
  kind AS kind_id,
  nullif(ip, '') AS ip,
  verdict,
  url_key,
  path,
  nullif(query, '') AS query,
  nullif(referer, '') AS referer,
  nullif(location, '') AS location,
  nullif(bytes, -1) AS bytes,
  nullif(duration_ms, -1) AS duration_ms,
  nullif(request_key, 0) AS request_key,
  false AS duplicate,
  verdict = 1 AND getvariable('is_crawl_kind')[kind] AS counted
FROM staged_rows()
WHERE NOT $may_be_stored OR getvariable('is_stored')[greatest(0, row_id::BIGINT - getvariable('before_stored'))] IS NOT true;
