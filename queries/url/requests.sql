-- What were the latest requests for the URL $url?
WITH latest AS MATERIALIZED (
  FROM url_rows WHERE url = $url ORDER BY ts DESC, row_id DESC LIMIT $limit
)
SELECT host, ts, status, response, crawler, bytes, duration_ms, ip, referer
FROM (SELECT row_id, ip, referer FROM request_rows WHERE row_id IN (SELECT row_id FROM latest))
JOIN latest USING (row_id)
ORDER BY ts DESC, row_id DESC;
