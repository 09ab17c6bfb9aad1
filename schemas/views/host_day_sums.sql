-- One row per host and day on which Google came.
CREATE OR REPLACE VIEW host_day_sums AS
WITH sums AS (
  SELECT
    local_day(ts) AS day, kind_id, count(*) AS times, count(location) AS locations, sum(bytes) AS sent,
    count(CASE WHEN NOT contains(ip, ':') THEN 1 END) AS over_ipv4, sum(duration_ms) AS total_ms, count(duration_ms) AS timed
  FROM scoped_rows
  WHERE counted AND is_selected_time(ts) AND is_selected_url(concat_ws('?', path, query))
  GROUP BY ALL
)
SELECT
  host,
  day,
  sum(times)::BIGINT AS requests,
  sum(if(is_googlebot, times, 0))::BIGINT AS googlebot_requests,
  sum(if(googlebot_type = 'AdsBot', times, 0))::BIGINT AS adsbot_requests,
  sum(if(googlebot_type = 'Page resource load', times, 0))::BIGINT AS resource_loads,
  sum(if(outcome = 'redirect', times, 0)) AS redirects,
  sum(over_ipv4) AS ipv4_requests,
  sum(locations) AS locations,
  sum(sent) AS bytes,
  sum(total_ms) / sum(timed) AS avg_response_ms,
  list(kind_id) AS kind_ids
FROM sums
JOIN labelled_kinds USING (kind_id)
WHERE is_selected_host(host)
GROUP BY host, day;
