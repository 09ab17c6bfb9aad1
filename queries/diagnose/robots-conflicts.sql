-- Which URLs does robots.txt forbid although they are in the sitemap, are where a migration leads, are needed to render
-- pages, or were being crawled? Needs --robots.
WITH forbidden AS (
  SELECT
    host, url, min(line) AS line, list(crawler) AS crawlers, bool_and(purpose IS NOT DISTINCT FROM 'training') AS is_training,
    bool_or(selects_crawlers() OR crawler IN ('Googlebot Smartphone', 'Googlebot Desktop', 'Googlebot')) AS for_pages
  FROM robots
  LEFT JOIN crawler_facts USING (crawler)
  WHERE NOT allowed AND is_selected_host(host) AND is_selected_url(url)
    AND coalesce(list_contains(getvariable('selected_crawlers')::VARCHAR[], crawler), starts_with(crawler, 'Googlebot'))
  GROUP BY host, url
),
moves AS (
  SELECT redirect_map.host, redirect_map.url, NULL AS since, forbidden.host AS new_host, new_url
  FROM redirect_map
  JOIN forbidden ON forbidden.host IS NOT DISTINCT FROM coalesce(new_host, redirect_map.host) AND forbidden.url = new_url
  WHERE for_pages AND NOT stays
),
-- A new URL is to inherit the visits of its old ones.
planned AS (
  SELECT new_host, new_url, sum(visits)::BIGINT AS inherited FROM visits_at_stake('moves') GROUP BY ALL
),
judged AS (
  SELECT
    forbidden.host, forbidden.url, line, crawlers, is_training, inherited,
    coalesce(requests, 0) AS requests, last_crawl, last_good AS since,
    CASE
      WHEN forbidden.url = '/' AND for_pages THEN 'home page'
      WHEN sitemap.url IS NOT NULL AND for_pages THEN 'in the sitemap'
      WHEN planned.new_url IS NOT NULL THEN 'in the redirect map'
      WHEN last_good IS NULL THEN NULL
      WHEN content IN ('JavaScript', 'CSS') OR (resource_loads > 0 AND content = 'JSON') THEN 'needed to render'
      ELSE 'was being crawled'
    END AS conflict
  FROM forbidden
  LEFT JOIN sitemap ON sitemap.host IS NOT DISTINCT FROM forbidden.host AND sitemap.url = forbidden.url
  LEFT JOIN planned ON planned.new_host IS NOT DISTINCT FROM forbidden.host AND planned.new_url = forbidden.url
  LEFT JOIN googlebot_urls() AS crawled ON crawled.host IS NOT DISTINCT FROM forbidden.host AND crawled.url = forbidden.url
  WHERE conflict IS NOT NULL
),
conflicts AS MATERIALIZED (
  SELECT * REPLACE (CASE WHEN is_training THEN 0 * visits ELSE greatest(visits, inherited) END AS visits) FROM visits_at_stake('judged')
),
overall AS (
  SELECT
    host,
    count(*) FILTER (conflict = 'home page') > 0 AS overall_home,
    count(*) FILTER (conflict = 'in the sitemap') AS overall_listed,
    count(*) FILTER (conflict = 'in the redirect map') AS overall_planned,
    count(*) FILTER (conflict = 'needed to render') AS overall_resources,
    count(*) FILTER (conflict = 'was being crawled') AS overall_crawled,
    sum(visits) AS overall_visits,
    list_sort(list_distinct(flatten(list(DISTINCT crawlers)))) AS overall_crawlers,
    bool_and(is_training) AS overall_is_training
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
