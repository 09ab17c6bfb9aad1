-- Every URL with selected requests, and every one that the site crawl lists. Numbers are grouped first and the text
-- joined on afterwards, which keeps a million URLs within the memory limit.
WITH flags AS MATERIALIZED (
  SELECT kind_id, status, is_error(outcome)::INTEGER AS error FROM scoped_kinds WHERE is_selected_host(host)
),
sums AS (
  SELECT
    count(*) AS requests, sum(error)::BIGINT AS errors, sum(duration_ms)::BIGINT AS total_ms, count(duration_ms) AS timed,
    arg_max(row_id, epoch_ms(ts) * 1048576 + row_id % 1048576) AS row_id
  FROM period_rows
  JOIN flags USING (kind_id)
  WHERE true
    AND purpose_of(nullif(row_id IN (SELECT first_row_id FROM scoped_states), false), status) = $purpose
  GROUP BY url_key
),
crawled AS (
  SELECT
    host, concat_ws('?', path, query) AS url, requests, errors, total_ms, timed, status AS last_status,
    answer_at(kind_answer, size_limit, bytes) AS last_answer, ts AS last_crawl
  FROM sums
  JOIN (FROM request_rows WHERE is_selected_time(ts)) USING (row_id)
  JOIN scoped_kinds USING (kind_id)
),
site AS MATERIALIZED (
  FROM site_urls()
),
listed AS (
  SELECT
    coalesce(crawled.host, site.host) AS host, coalesce(crawled.url, site.url) AS url, crawled.* EXCLUDE (host, url), depth, inlinks,
    CASE WHEN site.url IS NOT NULL THEN
      CASE WHEN indexable THEN 'Indexable' WHEN NOT indexable THEN coalesce(reason, 'Not indexable') ELSE 'Listed' END
    END AS indexability
  FROM crawled
  FULL JOIN site ON site.host IS NOT DISTINCT FROM crawled.host AND site.url = crawled.url
),
visited AS (
  SELECT host, page, visit_count(is_redirected) AS visits
  FROM landings
  WHERE is_selected_time(ts) AND is_selected_host(host) AND is_selected_channel(channel)
  GROUP BY host, page
),
clicked AS (
  SELECT host, url, sum(clicks)::BIGINT AS clicks FROM search_performance WHERE is_selected_channel('google') GROUP BY host, url
)
SELECT
  listed.host, listed.url, coalesce(requests, 0) AS requests, coalesce(errors, 0) AS errors, last_status, last_answer, last_crawl,
  total_ms, timed,
  -- Visits are kept without the query.
  CASE WHEN counted_since IS NOT NULL AND NOT contains(listed.url, '?') THEN coalesce(visits, 0) END AS visits,
  clicks, depth, inlinks,
  coalesce(indexability, CASE WHEN has_site_crawl THEN 'Not in the site crawl' END) AS indexability
FROM listed
LEFT JOIN visited_hosts() AS counted ON counted.host IS NOT DISTINCT FROM listed.host
LEFT JOIN (SELECT DISTINCT host, true AS has_site_crawl FROM site) AS sites ON sites.host IS NOT DISTINCT FROM listed.host
LEFT JOIN visited ON visited.host IS NOT DISTINCT FROM listed.host AND visited.page = decoded(listed.url)
LEFT JOIN clicked ON clicked.host IS NOT DISTINCT FROM listed.host AND clicked.url = listed.url;
