-- Stores the staged visits that are page views. An error or a redirect has the type of its own text, not of the URL.
INSERT INTO visit_rows BY NAME
SELECT
  row_id::BIGINT AS row_id,
  read_id,
  line_offset,
  epoch_ms(time::BIGINT // 3600000 * 3600000) AS hour,
  time::BIGINT % 3600000 // 1000 AS second,
  layer,
  host,
  path,
  channel,
  status,
  nullif(bytes, -1) AS bytes,
  -- A CDN passes its id on to the origin, whose row is no second delivery.
  xor(nullif(request_key, 0), layer_depth(layer)) AS request_key,
  false AS duplicate,
  false AS shadowed
FROM staged_visits()
JOIN (
  SELECT kind::INTEGER AS kind, layer, nullif(host, '') AS host, channel, nullif(status, -1)::INTEGER AS status
  FROM staged_visit_kinds()
  WHERE content_of(CASE WHEN status BETWEEN 200 AND 299 THEN media_type_of(content_type) END, nullif(extension, '')) = 'HTML'
) USING (kind)
WHERE row_id::BIGINT NOT IN (SELECT row_id FROM already_stored);

TRUNCATE already_stored;
