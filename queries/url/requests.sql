-- What were the latest requests for the URL $url?
SELECT host, ts, status, response, crawler, bytes, duration_ms, ip, referer
FROM url_rows
WHERE url = $url
ORDER BY ts DESC, row_id DESC
LIMIT $limit;
