-- Which scripts, styles and API calls keep failing when Googlebot renders a page, and which pages needed them?
WITH resources AS (
  SELECT
    host, url, url_key, last_status, last_answer, last_crawl, last_good, requests,
    sum(requests) OVER (PARTITION BY host) AS host_loads
  FROM notable_urls()
  -- A URL that never answered has no content type, so its name must tell what it is.
  WHERE content IN ('JavaScript', 'CSS') OR regexp_matches(path, '(?i)\.(m?js|css)$') OR (
    resource_loads > requests / 2 AND coalesce(content, 'JSON') IN ('JSON', 'HTML', 'Other XML')
    AND regexp_matches(path, '(?i)(/[^./]*|\.(json|php|aspx?|ashx|xml))$')
  )
  QUALIFY errors > 0
),
failures AS (
  SELECT url_key, ts, local_day(ts) AS day, referer, coalesce(ts > last_good, true) AS is_since_good
  FROM period_rows
  JOIN (SELECT kind_id, kind_answer, size_limit FROM scoped_kinds WHERE is_googlebot AND is_bad(kind_answer)) USING (kind_id)
  JOIN resources USING (url_key)
  ANTI JOIN outage_hours() AS outages
    ON outages.host IS NOT DISTINCT FROM resources.host AND hour = date_trunc('hour', ts) AND is_failing(kind_answer)
  WHERE is_bad(answer_at(kind_answer, size_limit, bytes)) AND NOT is_incident(resources.host, url, kind_answer, ts)
),
failing AS (
  SELECT resources.*, errors
  FROM resources
  JOIN (
    SELECT url_key, count(*) AS errors, count(*) FILTER (is_since_good) AS running, max(day) AS last_bad_day
    FROM failures
    GROUP BY url_key
  ) USING (url_key)
  JOIN (SELECT host, max(day) AS last_day FROM host_days() GROUP BY host) AS logs
    ON logs.host IS NOT DISTINCT FROM resources.host
  -- Either it has not answered since, or it still fails often. What Google stopped asking for a month ago is past.
  WHERE (is_bad(last_answer) AND (last_good IS NULL OR running >= 3) AND last_bad_day > last_day - 30)
    OR (errors >= greatest(5, requests / 4) AND last_bad_day >= last_day - 1)
),
worst AS (
  SELECT
    host, url, url_key, last_status, errors AS failed, requests, last_crawl,
    count(*) OVER by_host AS overall_urls,
    sum(errors) OVER by_host AS overall_failed,
    overall_failed / host_loads AS overall_share
  FROM failing
  WINDOW by_host AS (PARTITION BY host)
  -- One request for each bundle that a deploy removed is ordinary.
  QUALIFY max(errors) OVER by_host >= 3 OR (overall_failed >= 5 AND overall_share >= 0.1)
),
referers AS (
  SELECT host, url_key, referer, count(*) AS times, min(ts) AS since
  FROM failures
  JOIN worst USING (url_key)
  WHERE referer IS NOT NULL
  GROUP BY ALL
),
-- What is at stake is the pages that needed them.
needing AS (
  SELECT host AS serving_host, redirect_host(host, referer) AS host, redirect_url('/', referer) AS url, min(since) AS since
  FROM referers
  GROUP BY ALL
)
SELECT worst.* EXCLUDE (url_key), pages, needed_by, overall_visits
FROM worst
LEFT JOIN (
  SELECT url_key, count(*) AS pages, min_by(referer, (-times, referer), 2) AS needed_by FROM referers GROUP BY url_key
) USING (url_key)
LEFT JOIN (SELECT serving_host, sum(visits) AS overall_visits FROM visits_at_stake('needing') GROUP BY serving_host)
  ON serving_host IS NOT DISTINCT FROM host
QUALIFY is_shown(row_number() OVER (PARTITION BY host ORDER BY failed DESC, url))
ORDER BY host, failed DESC, url;
