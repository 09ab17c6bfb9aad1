-- On which days did AdsBot make far more requests than usual, and a large share of all?
WITH spikes AS (
  SELECT
    host, day, adsbot_requests, requests, adsbot_requests / requests AS adsbot_share,
    median(adsbot_requests) OVER earlier AS usual_adsbot_requests
  FROM host_days()
  WINDOW earlier AS (PARTITION BY host ORDER BY day ROWS BETWEEN 28 PRECEDING AND 1 PRECEDING)
  QUALIFY adsbot_requests >= 3 * usual_adsbot_requests + 50 AND adsbot_share >= 0.3
    AND adsbot_share >= 1.5 * median(adsbot_requests / requests) OVER earlier
)
SELECT
  *,
  count(*) OVER by_host AS overall_days,
  min(day) OVER by_host AS overall_from,
  max(day) OVER by_host AS overall_to,
  sum(adsbot_requests) OVER by_host / sum(requests) OVER by_host AS overall_share
FROM spikes
WINDOW by_host AS (PARTITION BY host)
QUALIFY is_shown(row_number() OVER (by_host ORDER BY day DESC))
ORDER BY host, day;
