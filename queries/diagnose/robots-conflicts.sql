-- Which URLs does robots.txt forbid although they are in the sitemap, are needed to render pages, or were being
-- crawled? Needs --robots.
WITH forbidden AS (
  SELECT host, url, arg_min(rule, crawler) AS rule, arg_min(line, crawler) AS line, list(crawler) AS crawlers
  FROM robots
  WHERE NOT allowed AND starts_with(crawler, 'Googlebot') AND is_selected_host(host) AND is_selected_url(url)
  GROUP BY host, url
),
conflicts AS (
  SELECT
    forbidden.host, forbidden.url, rule, line, coalesce(requests, 0) AS requests, last_crawl,
    CASE
      WHEN forbidden.url = '/' AND crawlers && ['Googlebot Smartphone', 'Googlebot Desktop'] THEN 'home page'
      WHEN sitemap.url IS NOT NULL THEN 'in the sitemap'
      WHEN successes + not_modified = 0 OR last_crawl IS NULL THEN NULL
      WHEN content IN ('JavaScript', 'CSS') OR (resource_loads > 0 AND content = 'JSON') THEN 'needed to render'
      ELSE 'was being crawled'
    END AS conflict
  FROM forbidden
  LEFT JOIN sitemap ON sitemap.host IS NOT DISTINCT FROM forbidden.host AND sitemap.url = forbidden.url
  LEFT JOIN googlebot_urls() AS crawled ON crawled.host IS NOT DISTINCT FROM forbidden.host AND crawled.url = forbidden.url
)
SELECT
  host, conflict, url, rule, line, requests, last_crawl,
  bool_or(conflict = 'home page') OVER by_host AS overall_home,
  count(*) FILTER (conflict = 'in the sitemap') OVER by_host AS overall_listed,
  count(*) FILTER (conflict = 'needed to render') OVER by_host AS overall_resources,
  count(*) FILTER (conflict = 'was being crawled') OVER by_host AS overall_crawled
FROM conflicts
WHERE conflict IS NOT NULL
WINDOW by_host AS (PARTITION BY host)
QUALIFY is_shown(row_number() OVER (PARTITION BY host, conflict ORDER BY requests DESC, url))
ORDER BY host, conflict, requests DESC, url;
