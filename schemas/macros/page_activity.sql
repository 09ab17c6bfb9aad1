-- Each path that answered Googlebot or a visitor with a page in the period, with its crawls beside its visits. Where a
-- host's visits were not counted, Search Console's clicks serve.
CREATE OR REPLACE MACRO page_activity() AS TABLE
WITH crawled AS (
  SELECT
    host, decoded(path) AS page, max(path) AS path, count(*) AS requests, max(ts) AS last_crawl, rank_time(min(first_rank)) AS first_crawl,
    bool_or(answer = 'good' AND content = 'HTML' AND googlebot_type IS DISTINCT FROM 'Page resource load') AS is_page
  FROM selected_rows
  JOIN scoped_states USING (url_key)
  WHERE is_googlebot AND NOT is_robots
  GROUP BY host, page
),
counted AS MATERIALIZED (
  FROM visited_hosts()
),
visited AS (
  SELECT
    host, page, max(path) AS path, visit_count(CASE WHEN is_selected_time(ts) THEN is_redirected END) AS visits, min(ts) AS first_visit,
    bool_or(is_selected_time(ts) AND (status < 300 OR status = 304)) AS is_page
  FROM landings
  WHERE is_selected_host(host) AND is_selected_url(path) AND is_selected_channel(channel)
    AND ts < coalesce(getvariable('selected_until')::TIMESTAMP, 'infinity')
    AND EXISTS (FROM counted WHERE counted.host IS NOT DISTINCT FROM landings.host)
  GROUP BY host, page
  UNION ALL
  SELECT host, decoded(split_part(url, '?', 1)), max(split_part(url, '?', 1)), sum(clicks), NULL, sum(clicks) > 0
  FROM search_performance AS pages
  WHERE is_selected_host(host) AND is_selected_url(url) AND is_selected_channel('google')
    AND NOT EXISTS (FROM counted WHERE counted.host IS NOT DISTINCT FROM pages.host)
    AND EXISTS (FROM hosted_kinds AS kinds WHERE kinds.host IS NOT DISTINCT FROM pages.host)
  GROUP BY ALL
),
pages AS (
  SELECT
    coalesce(crawled.host, visited.host) AS host, coalesce(crawled.path, visited.path) AS url,
    coalesce(requests, 0) AS requests, visits AS landed, first_crawl, last_crawl, first_visit
  FROM crawled
  FULL JOIN visited ON visited.host IS NOT DISTINCT FROM crawled.host AND visited.page = crawled.page
  WHERE crawled.is_page OR visited.is_page
)
SELECT
  pages.host, url, requests,
  CASE WHEN counted_since IS NULL THEN landed ELSE coalesce(landed, 0) END::BIGINT AS visits,
  CASE
    WHEN visits IS NULL THEN 'crawled, visits unknown'
    WHEN visits = 0 THEN 'crawled only'
    WHEN requests = 0 THEN 'visited only'
    ELSE 'crawled and visited'
  END AS state,
  first_crawl, last_crawl, first_visit,
  -- A page that was visited first was known before the logs began.
  CASE WHEN first_crawl BETWEEN counted_since AND first_visit THEN local_day(first_visit) - local_day(first_crawl) END
    AS days_to_first_visit
FROM pages
LEFT JOIN counted ON counted.host IS NOT DISTINCT FROM pages.host;
