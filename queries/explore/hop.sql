-- What did a URL last answer by the end of the period, whatever the other filters, and where does it lead?
SELECT
  status, outcome_of(status, timeout) AS outcome, ts AS last_crawl, location,
  redirect_host(host, location) AS next_host, redirect_url($url, location) AS next_url
FROM scoped_rows
JOIN hosted_kinds USING (kind_id)
WHERE counted AND host IS NOT DISTINCT FROM $host AND ts < coalesce(getvariable('selected_until')::TIMESTAMP, 'infinity')
    AND path = split_part($url, '?', 1) AND concat_ws('?', path, query) = $url
    AND url_key IN ($keys)
QUALIFY row_number() OVER (ORDER BY ts DESC, row_id DESC) = 1;
