-- The crawlers' requests and the visits between two times. `shape` is what a copy keeps of one, besides its time and host.
-- Rows can be the same request only if they have the same `key`.
CREATE OR REPLACE MACRO rows_to_compare(started, ended) AS TABLE
WITH both_kinds AS (
  SELECT
    false AS is_visit, row_id, read_id, line_offset, line_hash, ts, host, ip, verdict, url_key, duration_ms, request_key,
    duplicate, hash(kind, path, query, bytes) AS shape
  FROM request_rows
  JOIN (SELECT kind_id, host, hash(source, layer, user_agent, method, status) AS kind FROM kinds) USING (kind_id)
  WHERE ts BETWEEN started AND ended
  UNION ALL BY NAME
  SELECT
    true AS is_visit, row_id, read_id, line_offset, hour + to_seconds(second) AS ts, host, duplicate,
    -- A CDN passes its id on to the origin, whose row is no second delivery.
    xor(request_key, layer_depth(layer)) AS request_key, hash(hash(source, layer, channel, status), path, bytes) AS shape
  FROM visit_rows
  JOIN visit_kinds USING (kind_id)
  WHERE hour BETWEEN date_trunc('hour', started) AND ended AND ts BETWEEN started AND ended
)
SELECT
  both_kinds.*, log_edition(both_kinds.read_id, edition) AS log,
  hash(CASE WHEN request_key IS NULL THEN shape ELSE hash(request_key) END, epoch_ms(ts) // 1000) AS key
FROM both_kinds
LEFT JOIN rewrites
  ON rewrites.read_id = both_kinds.read_id AND rewrites.is_visit = both_kinds.is_visit
  AND row_id BETWEEN first_row AND last_row;
