-- What were the latest requests for the URL $url?
SELECT host, ts, status, response, crawler, bytes, duration_ms, ip, referer
FROM selected_rows
WHERE path = $path AND url = $url
ORDER BY ts DESC, row_id DESC
LIMIT $limit;
