-- Stores the staged rows. A row starts out counted if it qualifies by itself; settling then looks at its neighbours.
-- One thread appends to the table's last row group. Several would each start their own, to be merged and compressed
-- a second time.
SET threads = 1;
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
  verdict = 1 AND kind IN (SELECT kind_id FROM crawl_kinds) AS counted
FROM staged_rows()
WHERE row_id::BIGINT NOT IN (SELECT row_id FROM already_stored);
RESET threads;

TRUNCATE already_stored;
