-- Which redirects lead to another redirect, go round in a loop, or have been "temporary" for weeks?
WITH RECURSIVE hops AS (
  SELECT
    host, url, url_key, last_status, last_location, redirects, requests, last_crawl, coalesce(last_good, first_crawl) AS since,
    coalesce(host, '') AS from_host,
    coalesce(redirect_host(host, last_location), '') AS to_host,
    redirect_url(url, last_location) AS to_url
  FROM notable_urls()
  WHERE last_outcome = 'redirect'
    -- A redirect from http to https looks like one to itself, unless the scheme shows that nothing changed.
    AND (last_location IS NULL OR (from_host, url) <> (to_host, to_url) OR (redirects = requests AND (
      NOT contains(last_location, '//') OR (host IS NOT NULL AND starts_with(last_location, last_scheme || ':'))
    )))
),
-- Google gives up after ten hops.
walks AS (
  SELECT url_key AS start, [url_key] AS visited, url || ' -> ' || last_location AS chain, to_host, to_url, false AS is_loop
  FROM hops
  UNION ALL
  SELECT
    start, list_append(visited, url_key),
    CASE WHEN list_contains(visited, url_key) THEN chain ELSE chain || ' -> ' || coalesce(last_location, '?') END,
    hops.to_host, hops.to_url, list_contains(visited, url_key)
  FROM walks
  JOIN hops ON hops.from_host = walks.to_host AND hops.url = walks.to_url
  WHERE NOT is_loop AND len(visited) <= 10
),
-- A failure says nothing of where a URL leads, so it does not end a run of temporary redirects.
answers AS (
  SELECT url_key, ts, status IN (302, 303, 307) AS is_temporary
  FROM period_rows
  JOIN (FROM scoped_kinds WHERE is_googlebot AND NOT is_failure AND kind_answer <> 'declined') USING (kind_id)
  WHERE url_key IN (SELECT url_key FROM hops WHERE last_status IN (302, 303, 307))
),
runs AS (
  SELECT url_key, min(ts) AS temporary_since
  FROM (FROM answers QUALIFY is_temporary AND coalesce(ts > max(ts) FILTER (NOT is_temporary) OVER (PARTITION BY url_key), true))
  GROUP BY url_key
),
judged AS (
  SELECT
    host, url, chain, len(visited) - is_loop::INTEGER AS hops, last_status AS status, redirects AS requests, since,
    CASE
      WHEN is_loop THEN 'loop'
      WHEN len(visited) > 10 THEN 'too many hops'
      WHEN len(visited) > 1 THEN 'chain'
      -- Sending a stranger to the login page is temporary for good.
      WHEN last_crawl - temporary_since >= INTERVAL 14 DAYS AND NOT coalesce(
        regexp_matches(last_location, '(?i)login|(^|[^a-z])(log[-_]?[io]n|sign[-_]?in|o?auth(n|ori[sz]e|enticate)?|sso)([^a-z]|$)'),
        regexp_matches(url, '(?i)(^|[^a-z])(log-?(in|out)|admin(istrator)?|(my)?account|cart|checkout)([^a-z]|$)|^/(favicon\.ico|robots\.txt)?$')
      ) THEN 'long-lived temporary'
    END AS problem,
    problem IN ('loop', 'too many hops') AS is_broken
  FROM (FROM walks QUALIFY len(visited) = max(len(visited)) OVER (PARTITION BY start)) AS whole
  JOIN hops ON url_key = start
  LEFT JOIN runs USING (url_key)
  WHERE problem IS NOT NULL
)
SELECT
  host, problem, url, hops, status, requests, chain, visits,
  count(*) FILTER (is_broken) OVER by_host AS overall_broken,
  count(*) FILTER (problem = 'chain') OVER by_host AS overall_chains,
  count(*) FILTER (problem = 'long-lived temporary') OVER by_host AS overall_temporary,
  count(chain) OVER by_host > 0 AS overall_has_targets,
  sum(visits) OVER by_host AS overall_visits
FROM visits_at_stake('judged')
WINDOW by_host AS (PARTITION BY host)
QUALIFY is_shown(row_number() OVER (PARTITION BY host, problem ORDER BY coalesce(visits, 0) DESC, hops DESC, requests DESC, url))
ORDER BY host, is_broken DESC, coalesce(visits, 0) DESC, hops DESC, requests DESC, url;
