-- On each host, what is the whole stored history of the URL $url? Only Googlebot's own requests decide its state.
SELECT
  host,
  min(ts) AS first_crawl,
  max(ts) AS last_crawl,
  count(*) AS requests,
  count(*) FILTER (is_error(outcome)) AS errors,
  arg_max_null(status, (is_googlebot, ts, row_id)) AS last_status,
  arg_max(response, (is_googlebot, ts, row_id)) AS last_response,
  arg_max(is_bad(answer), (is_googlebot, ts, row_id)) AS failing,
  max(ts) FILTER (NOT is_bad(answer)) AS last_good_answer,
  round((epoch(max(ts)) - epoch(min(ts))) / 3600 / nullif(count(*) - 1, 0), 1) AS hours_between_crawls,
  any_value(segment) AS segment
FROM url_rows
WHERE url = $url
GROUP BY host
ORDER BY requests DESC, host;
