-- Which scripts, styles and API calls keep failing when Googlebot renders a page, and which pages needed them?
WITH resources AS (
  -- A URL that never answered has no content type, so its name must tell what it is.
  FROM googlebot_urls()
  WHERE content IN ('JavaScript', 'CSS') OR regexp_matches(path, '(?i)\.(m?js|css)$') OR (
    resource_loads > requests / 2 AND coalesce(content, 'JSON') IN ('JSON', 'HTML', 'Other XML')
    AND regexp_matches(path, '(?i)(/[^./]*|\.(json|php|aspx?|ashx|xml))$')
  )
),
failing AS (
  SELECT
    *,
    -- Failing now and then counts once it is common. A resource that has since recovered from an outage does not.
    errors >= requests / 4 AND (last_outcome = 'client-error' OR last_failed OR (errors >= 5 AND url_key IN (
      SELECT url_key FROM crawl_rows
      WHERE is_failure AND is_googlebot AND is_selected_time(ts) AND ts >= (SELECT max(last_crawl) FROM resources) - INTERVAL 1 DAY
    ))) OR (last_outcome = 'client-error' AND errors >= 5) AS is_failing,
    sum(requests) OVER (PARTITION BY host) AS host_loads
  FROM resources
),
worst AS (
  SELECT
    host, url, url_key, last_status, errors AS failed, requests, last_crawl,
    count(*) OVER by_host AS overall_urls,
    sum(errors) OVER by_host AS overall_failed,
    overall_failed / host_loads AS overall_share
  FROM failing
  WHERE is_failing
  WINDOW by_host AS (PARTITION BY host)
  -- One request for each bundle that a deploy removed is ordinary.
  QUALIFY (max(errors) OVER by_host >= 5 OR (overall_failed >= 10 AND overall_share >= 0.1))
    AND is_shown(row_number() OVER (by_host ORDER BY errors DESC, url))
),
referers AS (
  SELECT url_key, referer, count(*) AS times
  FROM crawl_rows
  WHERE url_key IN (SELECT url_key FROM worst) AND is_selected_time(ts) AND (status >= 400 OR timeout) AND referer IS NOT NULL
  GROUP BY ALL
)
SELECT worst.* EXCLUDE (url_key), pages, needed_by
FROM worst
LEFT JOIN (
  SELECT url_key, count(*) AS pages, min_by(referer, (-times, referer), 2) AS needed_by FROM referers GROUP BY url_key
) USING (url_key)
ORDER BY host, failed DESC, url;
