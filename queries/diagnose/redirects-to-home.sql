-- Which URLs last redirected Googlebot to the home page?
WITH sent_home AS (
  SELECT
    host, url, last_status AS status, last_location AS location, requests, last_crawl,
    coalesce(last_good, first_crawl) AS since
  FROM (
    SELECT *, regexp_replace(redirect_host(coalesce(host, ''), last_location), '^www\.', '') AS to_site
    FROM notable_urls()
    WHERE last_outcome = 'redirect'
  )
  WHERE is_home(redirect_url(url, last_location))
    -- Other spellings of the home page belong there, and so does a link out to another site's.
    AND NOT regexp_full_match(path, '(?i)/+((index|default|home)(\.\w+)?/?)?')
    AND (to_site = regexp_replace(host, '^www\.', '') OR NOT regexp_matches(path, '^/(out|go|goto|link|redirect|click)\b'))
  -- Links out go to many sites, and a move to one.
  QUALIFY count(*) OVER (PARTITION BY host, to_site) >= 10
)
SELECT * EXCLUDE (since), count(*) OVER by_host AS overall_urls, sum(visits) OVER by_host AS overall_visits
FROM visits_at_stake('sent_home')
WINDOW by_host AS (PARTITION BY host)
QUALIFY is_shown(row_number() OVER (by_host ORDER BY coalesce(visits, 0) DESC, requests DESC, url))
ORDER BY host, coalesce(visits, 0) DESC, requests DESC, url;
