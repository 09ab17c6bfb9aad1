-- Which parameters or folders feed Googlebot URLs without end, and is there a robots.txt rule for each that does no harm?
WITH causes AS MATERIALIZED (
  SELECT
    *, row_number() OVER (PARTITION BY host ORDER BY new_urls DESC, is_search DESC, cause) AS place,
    count(*) OVER (PARTITION BY host) AS overall_causes
  FROM flood_causes()
  QUALIFY is_shown(place) OR place <= 3
),
flooded AS MATERIALIZED (
  SELECT DISTINCT host FROM causes
),
-- A rule blocks the URLs that begin with `prefix` and then hold `needle`. A parameter has one for all paths, and one
-- for the path that it is most used on.
rules AS (
  SELECT host, place, 1 AS choice, cause AS prefix, '' AS needle FROM causes WHERE kind = 'folder'
  UNION ALL
  SELECT host, place, 2, '/', cause || '=' FROM causes WHERE kind = 'parameter'
  UNION ALL
  SELECT host, place, if(is_search, 1, 3), main_path || '?', cause || '=' FROM causes WHERE kind = 'parameter'
),
crawled AS (
  SELECT
    host, concat_ws('?', path, query) AS url, path, count(*) AS requests, min(ts) AS first_crawl,
    bool_or(is_page) AS is_page, bool_or(is_needed) AS is_needed
  FROM period_rows
  JOIN (
    SELECT
      kind_id, kinds.host, kind_answer = 'good' AND content = 'HTML' AS is_page,
      kind_answer = 'good' AND (content IN ('JavaScript', 'CSS') OR (googlebot_type = 'Page resource load' AND content = 'JSON')) AS is_needed
    FROM scoped_kinds AS kinds
    JOIN flooded ON flooded.host IS NOT DISTINCT FROM kinds.host
    WHERE is_googlebot
  ) USING (kind_id)
  GROUP BY ALL
),
wanted AS MATERIALIZED (
  FROM wanted_urls('flooded')
),
known AS (
  SELECT
    crawled.*,
    CASE
      WHEN is_needed THEN 'needed to render'
      -- Visits are stored without their query. Only Search Console's clicks can show that these had none.
      WHEN crawled.url <> path AND wanted.url IS NOT NULL
        AND NOT EXISTS (FROM search_performance AS clicked WHERE clicked.host IS NOT DISTINCT FROM crawled.host) THEN 'perhaps visited'
    END AS reason
  FROM crawled
  LEFT JOIN (FROM wanted WHERE reason = 'visited') AS wanted ON wanted.host IS NOT DISTINCT FROM crawled.host AND wanted.url = path
  UNION ALL BY NAME
  FROM wanted
),
blocked AS (
  SELECT
    rules.host, place, choice, prefix, needle, count(requests) AS urls, sum(requests) AS requests,
    count(*) FILTER (reason = 'in the sitemap') AS in_sitemap, arg_max(url, (first_crawl, url)) FILTER (requests > 0) AS example,
    list_sort(list(DISTINCT reason) FILTER (reason IS NOT NULL)) AS reasons,
    count(*) FILTER (is_page AND local_day(first_crawl) < jumped_on) AS older_pages,
    bool_or(contains(path, ';' || needle)) AS is_in_path
  FROM known
  JOIN (SELECT rules.*, jumped_on FROM rules JOIN causes ON causes.host IS NOT DISTINCT FROM rules.host AND causes.place = rules.place) AS rules
    ON rules.host IS NOT DISTINCT FROM known.host
  WHERE starts_with(url, prefix) AND contains(url, needle)
  GROUP BY rules.host, place, choice, prefix, needle
),
chosen AS (
  SELECT
    causes.*, urls, requests, in_sitemap, example,
    CASE
      WHEN older_pages >= 10 AND NOT is_noise AND since IS NOT NULL THEN list_append(coalesce(reasons, []), 'older than the flood')
      WHEN NOT is_search AND regexp_matches(needle, '(?i)^(paged?|pg|page_?(no|num\w*)|seite|start|offset)=')
        THEN list_append(coalesce(reasons, []), 'the way to the rest of a list')
      ELSE reasons
    END AS would_harm,
    -- Strangers write the URLs, and these characters would change what a rule means.
    CASE WHEN would_harm IS NULL AND is_sure AND prefix || needle <> '/' AND NOT regexp_matches(prefix || needle, '[*$#\s]') THEN
      'Disallow: ' || CASE WHEN kind = 'folder' THEN prefix WHEN prefix <> '/' THEN prefix || '*' WHEN is_in_path THEN '/*' ELSE '/*?*' END
        || needle
    END AS rule,
    CASE WHEN kind = 'folder' THEN cause WHEN is_search THEN main_path || '?' || needle ELSE '?' || needle END AS name,
    urls >= causes.new_urls / 2 AS is_enough
  FROM causes
  JOIN blocked ON blocked.host IS NOT DISTINCT FROM causes.host AND blocked.place = causes.place
  QUALIFY row_number() OVER (PARTITION BY causes.host, causes.place ORDER BY is_enough DESC, rule IS NULL, choice) = 1
)
SELECT
  host, kind, cause, new_urls, rule, would_harm, urls, requests,
  CASE WHEN EXISTS (FROM sitemap WHERE sitemap.host IS NOT DISTINCT FROM chosen.host) THEN in_sitemap END AS in_sitemap,
  example, since AS overall_since, peak AS overall_peak, usual AS overall_usual, overall_causes,
  min_by({'name': name, 'urls': new_urls, 'is_search': is_search}, place, 3) OVER (PARTITION BY host) AS overall_largest
FROM chosen
QUALIFY is_shown(place)
ORDER BY host, place;
