-- Moves the staged batches into the table. A row starts out counted if it qualifies by itself; settling then looks
-- at its neighbours.
INSERT INTO request_rows BY NAME
SELECT
  row_id::BIGINT AS row_id,
  read_id,
  line_offset,
  line_hash,
  make_timestamp((time * 1000)::BIGINT) AS ts,
  kind::INTEGER AS kind_id,
  nullif(ip, '') AS ip,
  verdict,
  url_high::BIGINT * 4294967296 + url_low::BIGINT AS url_key,
  path,
  nullif(query, '') AS query,
  nullif(referer, '') AS referer,
  nullif(location, '') AS location,
  try_cast(nullif(bytes, -1) AS BIGINT) AS bytes,
  try_cast(nullif(duration_ms, -1) AS INTEGER) AS duration_ms,
  nullif(request_key, -1) AS request_key,
  false AS duplicate,
  verdict = 1 AND kind::INTEGER IN (SELECT kind_id FROM crawl_kinds) AS counted
FROM (
  SELECT
    unnest(COLUMNS(* EXCLUDE (ip, path, query, referer, location))),
    unnest(string_split(COLUMNS(['ip', 'path', 'query', 'referer', 'location']), chr(10)))
  FROM staged_batches
)
WHERE row_id::BIGINT NOT IN (SELECT row_id FROM already_stored);

TRUNCATE staged_batches;
TRUNCATE already_stored;
