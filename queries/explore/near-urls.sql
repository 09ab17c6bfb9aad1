WITH url_rows AS MATERIALIZED (
  SELECT host, url, path, status, ts, row_id
  FROM selected_rows
  WHERE url_key IN (FROM keys_near($url))
    AND url_key IN ($keys)
)
$statement
