-- Which errors did the CDN, the balancer or their firewall give Googlebot on their own?
WITH errors AS (
  SELECT host, source, ts, day, url, url_key, status, edge_action, origin_status
  FROM selected_rows
  WHERE is_googlebot AND layer <> 'origin'
    AND (answer IN ('server-error', 'rate-limited', 'refused') OR (answer = 'timeout' AND status >= 500))
    -- An error that is served from the cache was the origin's once.
    AND (edge_action IS NOT NULL OR coalesce(cache_status, '') NOT ILIKE '%hit%')
),
origin_rows AS (
  SELECT url_key, ts FROM labelled_rows
  WHERE layer = 'origin' AND is_selected_time(ts) AND url_key IN (SELECT url_key FROM errors)
),
-- The origin's silence only tells something on days when it logged Google at all.
origin_days AS (
  SELECT host, local_day(slot) AS day, min(first_request) AS first_seen, max(last_request) AS last_seen
  FROM slot_counts JOIN hosted_kinds USING (kind_id)
  WHERE layer = 'origin' AND is_selected_time(slot) AND host IN (SELECT host FROM errors)
  GROUP BY ALL
),
judged AS (
  SELECT
    errors.*,
    CASE
      WHEN edge_action IS NOT NULL THEN 'firewall: ' || edge_action
      WHEN origin_status < 400 THEN 'the origin answered ' || origin_status
      WHEN origin_status IS NOT NULL THEN NULL
      WHEN source IN (SELECT source FROM kinds WHERE origin_status IS NOT NULL) THEN 'no answer from the origin'
      WHEN origin_days.day IS NOT NULL
        AND errors.ts BETWEEN (SELECT min(first_seen) FROM origin_days) AND (SELECT max(last_seen) FROM origin_days)
        AND coalesce(nearest.ts < errors.ts - INTERVAL 2 MINUTES, true) THEN 'not in the origin''s log'
    END AS cause
  FROM errors
  ASOF LEFT JOIN origin_rows AS nearest ON nearest.url_key = errors.url_key AND errors.ts + INTERVAL 2 MINUTES >= nearest.ts
  LEFT JOIN origin_days ON origin_days.host = errors.host AND origin_days.day = errors.day
),
-- A trickle is ordinary, and so is a firewall that guards one or two URLs. A small site may have no bad day and
-- still a bad period.
troubled AS (
  SELECT judged.host
  FROM judged
  JOIN (SELECT *, sum(googlebot_requests) OVER (PARTITION BY host) AS period_requests FROM host_days()) AS days
    ON days.host IS NOT DISTINCT FROM judged.host AND days.day = judged.day
  WHERE cause IS NOT NULL
  GROUP BY judged.host, period_requests, ROLLUP ((judged.day, googlebot_requests))
  HAVING count(*) >= greatest(5, 0.02 * coalesce(googlebot_requests, period_requests)) AND count(DISTINCT url_key) >= 3
),
found AS (
  FROM judged WHERE cause IS NOT NULL AND EXISTS (FROM troubled WHERE troubled.host IS NOT DISTINCT FROM judged.host)
),
affected AS (
  SELECT host, url, min(ts) AS since FROM found GROUP BY host, url
),
stakes AS (
  SELECT host AS staked_host, sum(visits) AS visits FROM visits_at_stake('affected') GROUP BY host
)
SELECT
  host, status, cause, count(*) AS requests, count(DISTINCT url_key) AS urls, min(ts) AS first_seen, max(ts) AS last_seen,
  arg_max(url, ts) AS example,
  sum(count(*)) OVER (PARTITION BY host) AS overall_requests,
  max(max(ts)) OVER (PARTITION BY host) AS overall_last,
  local_day(overall_last) >= any_value(last_day) - 1 AS overall_is_recent,
  any_value(visits) * overall_is_recent::INTEGER AS overall_visits
FROM found
JOIN stakes ON staked_host IS NOT DISTINCT FROM host
CROSS JOIN (SELECT max(day) AS last_day FROM host_days())
GROUP BY host, status, cause
QUALIFY is_shown(row_number() OVER (PARTITION BY host ORDER BY count(*) DESC, status, cause))
ORDER BY host, requests DESC, status, cause;
