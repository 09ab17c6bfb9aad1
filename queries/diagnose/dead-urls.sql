-- Which URLs does Googlebot keep requesting although they answer 404, 410 or a like 4xx, or have never done anything but fail?
WITH ended AS (
  SELECT host, url, url_key, last_status, last_failed, last_good, last_crawl
  FROM notable_urls()
  WHERE (last_answer = 'gone' OR (last_failed AND errors = requests)) AND coalesce(last_method, 'GET') IN ('GET', 'HEAD')
    -- Scripts and styles have a check of their own, and Google tries the other files unasked.
    AND NOT regexp_matches(path, '(?i)\.(m?js|css)$|^/(robots\.txt|(app-)?ads\.txt|apple-app-site-association|\.well-known/.*)$')
    AND resource_loads <= requests / 2 AND NOT is_incident(host, url, last_answer, last_crawl)
),
days AS (
  SELECT url_key, host, local_day(ts) AS day, count(*) AS times, min(ts) AS first_seen
  FROM period_rows
  SEMI JOIN (FROM scoped_kinds WHERE is_googlebot AND (kind_answer = 'gone' OR is_failure)) USING (kind_id)
  JOIN ended USING (url_key)
  WHERE coalesce(ts > last_good, true)
  GROUP BY ALL
),
hosts AS (
  SELECT host, sum(googlebot_requests) AS host_requests, max(day) AS last_day FROM host_days() GROUP BY host
),
runs AS (
  SELECT
    url_key, sum(times) AS requests, min(first_seen) AS since,
    -- In an outage every URL fails, which says nothing about any one of them.
    count(*) FILTER (failures - times < (crawl.requests - times) / 4) AS calm_days
  FROM days
  JOIN host_days() AS crawl ON crawl.host IS NOT DISTINCT FROM days.host AND crawl.day = days.day
  GROUP BY url_key
),
dead AS (
  SELECT ended.host, url, last_status AS status, requests, since, last_crawl, last_failed, host_requests
  FROM ended
  JOIN runs USING (url_key)
  JOIN hosts ON hosts.host IS NOT DISTINCT FROM ended.host
  -- What Google has not asked for in a month is past.
  WHERE local_day(last_crawl) > last_day - 30 AND (NOT last_failed OR (requests >= 3 AND calm_days >= 2))
),
-- Every site has some that are gone, which Google tries once or twice.
staked AS MATERIALIZED (
  FROM visits_at_stake('dead')
  WINDOW alike AS (PARTITION BY host, last_failed)
  QUALIFY last_failed OR sum(visits) OVER alike >= 10 OR sum(requests) OVER alike >= greatest(50, 0.1 * host_requests)
    OR sum(requests) FILTER (requests >= 3) OVER alike >= greatest(10, 0.02 * host_requests)
),
overall AS (
  SELECT
    host,
    count(*) FILTER (NOT last_failed) AS overall_gone,
    sum(requests) FILTER (NOT last_failed) AS overall_requests,
    overall_requests / host_requests AS overall_share,
    min_by({'url': url, 'requests': requests}, (-requests, url)) FILTER (NOT last_failed) AS overall_most_gone,
    count(*) FILTER (last_failed) AS overall_failing,
    min_by({'url': url, 'requests': requests}, (-requests, url)) FILTER (last_failed) AS overall_most_failing,
    sum(visits) AS overall_visits
  FROM staked
  GROUP BY host, host_requests
)
SELECT staked.host, url, status, requests, since AS dead_since, last_crawl, visits, overall.* EXCLUDE (host)
FROM staked
JOIN overall ON overall.host IS NOT DISTINCT FROM staked.host
QUALIFY is_shown(row_number() OVER (PARTITION BY staked.host, last_failed ORDER BY coalesce(visits, 0) DESC, requests DESC, url))
ORDER BY staked.host, coalesce(visits, 0) DESC, requests DESC, url;
