-- Which scripts, styles and API calls keep failing when Googlebot renders a page, and which pages needed them?
WITH resources AS (
  SELECT
    host, url, url_key, last_status, last_answer, last_crawl, last_good, errors, requests,
    sum(requests) OVER (PARTITION BY host) AS host_loads
  FROM googlebot_urls()
  -- A URL that never answered has no content type, so its name must tell what it is.
  WHERE content IN ('JavaScript', 'CSS') OR regexp_matches(path, '(?i)\.(m?js|css)$') OR (
    resource_loads > requests / 2 AND coalesce(content, 'JSON') IN ('JSON', 'HTML', 'Other XML')
    AND regexp_matches(path, '(?i)(/[^./]*|\.(json|php|aspx?|ashx|xml))$')
  )
  QUALIFY errors > 0
),
failures AS (
  SELECT url_key, ts, day, referer, coalesce(ts > last_good, true) AS is_since_good
  FROM selected_rows
  JOIN resources USING (url_key)
  WHERE is_googlebot AND is_bad(answer)
),
failing AS (
  SELECT resources.*
  FROM resources
  JOIN (
    SELECT url_key, count(*) FILTER (is_since_good) AS running, max(day) AS last_bad_day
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
  QUALIFY (max(errors) OVER by_host >= 3 OR (overall_failed >= 5 AND overall_share >= 0.1))
    AND is_shown(row_number() OVER (by_host ORDER BY errors DESC, url))
),
referers AS (
  SELECT url_key, referer, count(*) AS times FROM failures SEMI JOIN worst USING (url_key) WHERE referer IS NOT NULL GROUP BY ALL
)
SELECT worst.* EXCLUDE (url_key), pages, needed_by
FROM worst
LEFT JOIN (
  SELECT url_key, count(*) AS pages, min_by(referer, (-times, referer), 2) AS needed_by FROM referers GROUP BY url_key
) USING (url_key)
ORDER BY host, failed DESC, url;
