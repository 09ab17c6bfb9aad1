-- On which days did AdsBot make far more requests than usual, and a large share of all?
WITH days AS (
  SELECT
    host, day, adsbot_requests, requests, adsbot_requests / requests AS adsbot_share,
    median(adsbot_requests) OVER earlier AS usual, median(adsbot_requests / requests) OVER earlier AS usual_share
  FROM host_days()
  WINDOW earlier AS (PARTITION BY host ORDER BY day ROWS BETWEEN 28 PRECEDING AND 1 PRECEDING)
),
-- A spike that lasts would soon become the usual, and seem to be over. So the lowest usual of four weeks counts.
spikes AS (
  SELECT * EXCLUDE (usual, usual_share), min(usual) OVER recent AS usual_adsbot_requests
  FROM days
  WINDOW recent AS (PARTITION BY host ORDER BY day ROWS 28 PRECEDING)
  QUALIFY adsbot_requests >= 3 * usual_adsbot_requests + 30 AND adsbot_share >= greatest(0.3, 1.5 * min(usual_share) OVER recent)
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
