-- One row per host and day on which Google came.
CREATE OR REPLACE VIEW host_day_sums AS
WITH sums AS (
  SELECT local_day(slot) AS day, kind_id, sum(requests) AS times, sum(bytes) AS sent, sum(total_ms) AS total_ms, sum(timed) AS timed
  FROM selected_counts
  WHERE counted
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
  sum(if(is_failure, times, 0)) AS failures,
  sum(sent) AS bytes,
  sum(total_ms) / nullif(sum(timed), 0) AS avg_response_ms,
  list(kind_id) AS kind_ids
FROM sums
JOIN scoped_kinds USING (kind_id)
WHERE is_selected_host(host)
GROUP BY host, day;
