-- Where do the sitemap and the crawl disagree? Needs --sitemap.
WITH listed AS (
  SELECT
    states.host, url, lastmod, last_crawl, last_status, requests, days,
    CASE
      -- One failure among good answers is a hiccup, and an outage or a block is no fault of the sitemap either.
      WHEN state = 'listed but not 200' THEN CASE
        WHEN (NOT last_failed OR (errors >= 2 AND hour IS NULL)) AND NOT is_incident(states.host, url, last_answer, last_crawl) THEN state
      END
      -- New and changed pages normally wait some days.
      WHEN state <> 'crawled' AND coalesce(lastmod::DATE <= last_day - least(3, days // 2)::INTEGER, true) THEN state
    END AS problem
  FROM sitemap_states() AS states
  JOIN (SELECT host, max(day) AS last_day, count(*) AS days FROM host_days() GROUP BY host) AS logs
    ON logs.host IS NOT DISTINCT FROM states.host
  LEFT JOIN outage_hours() AS outages ON outages.host IS NOT DISTINCT FROM states.host AND hour = date_trunc('hour', last_crawl)
),
judged AS (
  FROM listed
  UNION ALL BY NAME
  SELECT host, url, last_crawl, last_status, requests, 'crawled but not listed' AS problem
  FROM unlisted_pages() AS pages
  -- Variants and searches belong in no sitemap, unless the site's pages are named by their query.
  WHERE NOT contains(url, '=') OR EXISTS (FROM sitemap WHERE sitemap.host IS NOT DISTINCT FROM pages.host AND contains(sitemap.url, '='))
),
-- A page that waits for a crawl, or is not listed, loses no visit by that.
failing AS (
  SELECT listed.host, listed.url, coalesce(last_good, first_crawl) AS since
  FROM listed
  JOIN googlebot_urls() AS crawled ON crawled.host IS NOT DISTINCT FROM listed.host AND crawled.url = listed.url
  WHERE problem = 'listed but not 200'
),
staked AS MATERIALIZED (
  SELECT judged.*, visits
  FROM judged
  LEFT JOIN visits_at_stake('failing') AS stakes ON stakes.host IS NOT DISTINCT FROM judged.host AND stakes.url = judged.url
),
overall AS (
  SELECT
    host,
    max(days) AS overall_days,
    count(*) FILTER (problem IS DISTINCT FROM 'crawled but not listed') AS overall_listed,
    count(*) FILTER (problem = 'listed but not 200') AS overall_failing,
    count(*) FILTER (problem = 'never crawled') AS overall_uncrawled,
    count(*) FILTER (problem = 'not crawled since lastmod') AS overall_stale,
    count(*) FILTER (problem = 'crawled but not listed') AS overall_unlisted,
    sum(visits) AS overall_visits
  FROM staked
  GROUP BY host
  HAVING overall_failing >= greatest(1, 0.01 * overall_listed)
    OR overall_uncrawled + overall_stale >= greatest(1, 0.01 * overall_listed)
    OR overall_unlisted >= greatest(10, 0.25 * overall_listed)
)
SELECT judged.host, problem, url, lastmod, last_crawl, last_status, visits, overall.* EXCLUDE (host)
FROM staked AS judged
JOIN overall ON overall.host IS NOT DISTINCT FROM judged.host
WHERE problem IS NOT NULL
QUALIFY is_shown(row_number() OVER (PARTITION BY judged.host, problem ORDER BY coalesce(visits, 0) DESC, requests DESC, lastmod, url))
ORDER BY judged.host, problem = 'crawled but not listed', problem, coalesce(visits, 0) DESC, requests DESC, lastmod, url;
