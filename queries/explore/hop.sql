-- What did a URL last answer by the end of the period, whatever the other filters, and where does it lead?
WITH last AS (
  SELECT row_id
  FROM scoped_rows
  SEMI JOIN (FROM hosted_kinds WHERE host IS NOT DISTINCT FROM $host) USING (kind_id)
  WHERE counted AND url_key IN (FROM keys_near($url)) AND ts < coalesce(getvariable('selected_until')::TIMESTAMP, 'infinity')
  QUALIFY row_number() OVER (PARTITION BY url_key ORDER BY ts DESC, row_id DESC) = 1
)
SELECT
  status, outcome_of(status, timeout) AS outcome, ts AS last_crawl, location,
  redirect_host(host, location) AS next_host, redirect_url($url, location) AS next_url
FROM request_rows
SEMI JOIN last USING (row_id)
JOIN hosted_kinds USING (kind_id)
WHERE concat_ws('?', path, query) = $url;
