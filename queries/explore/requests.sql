-- The selected requests, one by one.
SELECT ts, host, url, status, answer, crawler, file_type, bytes, duration_ms, ip, verification, location, referer
FROM labelled_rows
WHERE is_selected_time(ts) AND is_selected_host(host) AND is_selected_url(url) AND is_selected_answer(answer, file_type)
    AND counted = $counted
    AND verification = $verification AND NOT duplicate
    AND coalesce(crawler, 'Unknown') = $claim
    AND layer = $layer
    AND ip = $ip
    AND coalesce(location, 'none') = $location
    AND path = split_part($url, '?', 1) AND url = $url
    AND url_key IN ($keys)
    AND decoded(path) = decoded($page)
    AND list_contains([split_part(pair, '=', 1) FOR pair IN string_split(query, '&')], $parameter)
    AND (duration_ms IS NOT NULL) = $isTimed
    AND purpose_of(nullif(row_id IN (SELECT first_row_id FROM scoped_states), false), status) = $purpose
$conditions;
