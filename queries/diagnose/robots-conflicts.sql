-- Which URLs does robots.txt forbid although they are in the sitemap, are needed to render pages, or were being
-- crawled? Needs --robots.
WITH forbidden AS (
  SELECT
    host, url, min(line) AS line,
    bool_or(selects_crawlers() OR crawler IN ('Googlebot Smartphone', 'Googlebot Desktop', 'Googlebot')) AS for_pages
  FROM robots
  WHERE NOT allowed AND is_selected_host(host) AND is_selected_url(url)
    AND coalesce(list_contains(getvariable('selected_crawlers')::VARCHAR[], crawler), starts_with(crawler, 'Googlebot'))
  GROUP BY host, url
),
judged AS (
  SELECT
    forbidden.host, forbidden.url, line, coalesce(requests, 0) AS requests, last_crawl, last_good AS since,
    CASE
      WHEN forbidden.url = '/' AND for_pages THEN 'home page'
      WHEN sitemap.url IS NOT NULL AND for_pages THEN 'in the sitemap'
      WHEN last_good IS NULL THEN NULL
      WHEN content IN ('JavaScript', 'CSS') OR (resource_loads > 0 AND content = 'JSON') THEN 'needed to render'
      ELSE 'was being crawled'
    END AS conflict
  FROM forbidden
  LEFT JOIN sitemap ON sitemap.host IS NOT DISTINCT FROM forbidden.host AND sitemap.url = forbidden.url
  LEFT JOIN googlebot_urls() AS crawled ON crawled.host IS NOT DISTINCT FROM forbidden.host AND crawled.url = forbidden.url
  WHERE conflict IS NOT NULL
),
conflicts AS MATERIALIZED (
  FROM visits_at_stake('judged')
),
overall AS (
  SELECT
    host,
    count(*) FILTER (conflict = 'home page') > 0 AS overall_home,
    count(*) FILTER (conflict = 'in the sitemap') AS overall_listed,
    count(*) FILTER (conflict = 'needed to render') AS overall_resources,
    count(*) FILTER (conflict = 'was being crawled') AS overall_crawled,
    sum(visits) AS overall_visits
  FROM conflicts
  GROUP BY host
),
shown AS (
  FROM conflicts
  QUALIFY is_shown(row_number() OVER (PARTITION BY host, conflict ORDER BY coalesce(visits, 0) DESC, requests DESC, url))
)
SELECT shown.host, conflict, url, rule, shown.line, requests, last_crawl, visits, overall.* EXCLUDE (host)
FROM shown
JOIN overall ON overall.host IS NOT DISTINCT FROM shown.host
JOIN (SELECT DISTINCT host, line, rule FROM robots WHERE NOT allowed) AS rules
  ON rules.host IS NOT DISTINCT FROM shown.host AND rules.line = shown.line
ORDER BY shown.host, conflict, coalesce(visits, 0) DESC, requests DESC, url;
