-- What the checks and the joins read.

-- These two stay empty. A command that is given a sitemap or a robots.txt hides them behind temporary tables of the
-- same names (see queries/joins/), so every query file also runs without one.
CREATE TABLE sitemap (host VARCHAR, url VARCHAR, lastmod TIMESTAMP, file VARCHAR);
CREATE TABLE robots (host VARCHAR, url VARCHAR, crawler VARCHAR, allowed BOOLEAN, rule VARCHAR, line INTEGER);

COMMENT ON TABLE sitemap IS 'The URLs of --sitemap, or of the configured sitemaps. Empty in other DuckDB clients.';
COMMENT ON COLUMN sitemap.host IS 'The host name.';
COMMENT ON COLUMN sitemap.url IS 'The path and query.';
COMMENT ON COLUMN sitemap.lastmod IS 'When the sitemap says that it last changed, in UTC.';
COMMENT ON COLUMN sitemap.file IS 'The sitemap that lists it.';

COMMENT ON TABLE robots IS 'What --robots, or the configured robots.txt, says of each URL. Empty in other DuckDB clients.';
COMMENT ON COLUMN robots.host IS 'The host name.';
COMMENT ON COLUMN robots.url IS 'The path and query.';
COMMENT ON COLUMN robots.crawler IS 'The crawler that the answer is for.';
COMMENT ON COLUMN robots.allowed IS 'Whether that crawler may fetch the URL.';
COMMENT ON COLUMN robots.rule IS 'The deciding rule; NULL when none matches.';
COMMENT ON COLUMN robots.line IS 'The line number of that rule.';

-- `diagnose` shows the first few rows of each check. Run by itself, a check's query gives them all.
CREATE MACRO is_shown(place) AS place <= coalesce(getvariable('evidence_rows')::BIGINT, place);

-- A URL's top-level folder. A page that lies in none, such as /about, counts under /.
CREATE MACRO section_of(path) AS coalesce(nullif(regexp_extract(path, '^/[^/]*/'), ''), '/');

-- Where a redirect leads, as the logs would spell it. A log that names no host is taken to be about the target's too.
CREATE MACRO redirect_host(host, location) AS
CASE WHEN host IS NOT NULL THEN coalesce(nullif(lower(regexp_extract(location, '^(?i:https?:)?//([^/?#:]+)', 1)), ''), host) END;

CREATE MACRO redirect_url(url, location) AS
CASE
  WHEN regexp_matches(location, '^(?i:https?:)?//') THEN '/' || regexp_extract(location, '//[^/?#]*/?([^#]*)', 1)
  WHEN starts_with(location, '/') THEN split_part(location, '#', 1)
  WHEN starts_with(location, '?') THEN split_part(url, '?', 1) || split_part(location, '#', 1)
  ELSE regexp_replace(split_part(url, '?', 1), '[^/]*$', '') || split_part(location, '#', 1)
END;

-- The two roll-ups are macros because, unlike a view, a macro costs a new database no time to bind. `diagnose` works
-- each out once and hides it behind a temporary macro (see queries/diagnose/shared/).

-- One row per URL that Googlebot itself fetched in the selection: only its requests decide what is indexed. Numbers
-- are grouped first and the text joined on afterwards, which keeps millions of URLs within the memory limit.
CREATE MACRO googlebot_urls() AS TABLE
-- Comparing labels once for each kind of request, and not for each row, spares much of the work.
WITH flags AS MATERIALIZED (
  SELECT
    kind_id, outcome = 'success' AS is_success, outcome = 'not-modified' AS is_not_modified,
    outcome = 'redirect' AS is_redirect, googlebot_type = 'Page resource load' AS is_resource, status < 300 AS is_2xx
  FROM labelled_kinds
  WHERE is_googlebot AND is_selected_host(host)
),
-- With a URL's rows scattered, DuckDB would write its wide running totals to disk for nearly every row.
sorted AS (
  SELECT url_key, row_id, ts, kind_id, bytes
  FROM request_rows
  WHERE counted AND is_selected_time(ts) AND is_selected_url(concat_ws('?', path, query))
  ORDER BY url_key
),
totals AS (
  SELECT
    url_key,
    arg_max(row_id, epoch_ms(ts) * 1048576 + row_id % 1048576) AS row_id,
    arg_min(CASE WHEN is_not_modified THEN -1 ELSE row_id END, ts) AS first_row_id,
    count(*) AS requests,
    min(ts) AS first_crawl,
    max(CASE WHEN is_success OR is_not_modified THEN ts END) AS last_good,
    min(CASE WHEN is_redirect THEN ts END) < last_good AS answered_after_redirect,
    count(CASE WHEN is_success THEN 1 END) AS successes,
    count(CASE WHEN is_not_modified THEN 1 END) AS not_modified,
    count(CASE WHEN is_redirect THEN 1 END) AS redirects,
    requests - successes - not_modified - redirects AS errors,
    count(CASE WHEN is_resource THEN 1 END) AS resource_loads,
    -- An error page says nothing about a file's type or size, so these come from the answers with a 2xx status.
    arg_max(kind_id, CASE WHEN is_2xx THEN ts END) AS ok_kind_id,
    arg_max(bytes, CASE WHEN is_2xx THEN ts END) AS ok_bytes,
    min(CASE WHEN is_2xx THEN bytes END) AS min_bytes,
    max(CASE WHEN is_2xx THEN bytes END) AS max_bytes,
    -- Counting distinct sizes in one word of bits is close enough up to a dozen, and takes no memory.
    bit_count(bit_or(CASE WHEN is_2xx THEN 1::BIGINT << (hash(bytes) % 62)::BIGINT END)) AS sizes
  FROM sorted
  JOIN flags USING (kind_id)
  GROUP BY url_key
)
SELECT
  host, url, path, query, is_robots,
  totals.* EXCLUDE (row_id, first_row_id, ok_kind_id, answered_after_redirect),
  first_row_id IN (SELECT row_id FROM first_crawls) AS is_new,
  -- A log shows http://host/a and https://host/a as one URL, so the redirect between them must not pass for a move.
  outcome IN ('success', 'not-modified') OR (outcome = 'redirect' AND last_good IS NOT NULL AND coalesce(
    location = 'https://' || host || url, scheme IS DISTINCT FROM 'https' AND answered_after_redirect
  )) AS answers,
  coalesce(ok_content, CASE WHEN status = 304 THEN content END) AS content,
  ts AS last_crawl, status AS last_status, outcome AS last_outcome, is_failure AS last_failed, location AS last_location,
  method AS last_method, scheme AS last_scheme, googlebot_type AS last_type, edge_action AS last_edge_action
FROM totals
JOIN crawl_rows USING (row_id)
LEFT JOIN (SELECT kind_id AS ok_kind_id, content AS ok_content FROM labelled_kinds) USING (ok_kind_id);

-- One row per host and day on which Google came.
CREATE MACRO host_days() AS TABLE
WITH sums AS (
  SELECT
    local_day(ts) AS day, kind_id, count(*) AS times, count(location) AS locations, sum(bytes) AS sent,
    count(CASE WHEN NOT contains(ip, ':') THEN 1 END) AS over_ipv4, sum(duration_ms) AS total_ms, count(duration_ms) AS timed
  FROM request_rows
  WHERE counted AND is_selected_time(ts) AND is_selected_url(concat_ws('?', path, query))
  GROUP BY ALL
)
SELECT
  host,
  day,
  sum(times)::BIGINT AS requests,
  sum(if(is_googlebot, times, 0))::BIGINT AS googlebot_requests,
  sum(if(googlebot_type = 'AdsBot', times, 0))::BIGINT AS adsbot_requests,
  sum(if(googlebot_type = 'Page resource load', times, 0))::BIGINT AS resource_loads,
  sum(if(outcome = 'redirect', times, 0)) AS redirects,
  sum(over_ipv4) AS ipv4_requests,
  sum(locations) AS locations,
  sum(sent) AS bytes,
  sum(total_ms) / sum(timed) AS avg_response_ms,
  list(kind_id) AS kind_ids
FROM sums
JOIN labelled_kinds USING (kind_id)
WHERE is_selected_host(host)
GROUP BY host, day;

-- Each listed URL beside what Googlebot made of it. A host without logs is unknown, not uncrawled.
CREATE MACRO sitemap_states() AS TABLE
SELECT
  sitemap.host, sitemap.url, lastmod, last_crawl, last_status, last_location, last_failed, errors,
  url_key, coalesce(requests, 0) AS requests,
  CASE
    WHEN NOT EXISTS (FROM kinds WHERE kinds.host IS NOT DISTINCT FROM sitemap.host) THEN 'no logs for this host'
    WHEN last_crawl IS NULL THEN 'never crawled'
    WHEN NOT answers THEN 'listed but not 200'
    WHEN last_crawl < lastmod THEN 'not crawled since lastmod'
    ELSE 'crawled'
  END AS state
FROM sitemap
LEFT JOIN googlebot_urls() AS crawled ON crawled.host IS NOT DISTINCT FROM sitemap.host AND crawled.url = sitemap.url
WHERE is_selected_host(sitemap.host) AND is_selected_url(sitemap.url);

-- How long each listed URL waited after its lastmod for an answer to Googlebot. For a change from before the
-- logs begin the first crawl may have gone unseen, so those are left out.
CREATE MACRO sitemap_lags() AS TABLE
WITH changed AS (
  SELECT states.host, url, url_key, lastmod
  FROM sitemap_states() AS states
  JOIN (SELECT host, min(started) AS began, max(ended) AS ended FROM coverage GROUP BY host) AS logs
    ON logs.host IS NOT DISTINCT FROM states.host
  WHERE lastmod BETWEEN date_trunc('day', began) AND ended AND is_selected_time(lastmod)
),
crawled AS (
  SELECT url_key, min(ts) AS next_crawl
  FROM selected_rows
  JOIN changed USING (url_key)
  WHERE is_googlebot AND ts >= lastmod AND NOT is_failure
  GROUP BY url_key
)
SELECT host, url, lastmod, next_crawl, epoch(next_crawl - lastmod) / 86400 AS days_to_crawl
FROM changed
LEFT JOIN crawled USING (url_key);

-- The selected requests, counted by crawler and URL, that the given robots.txt forbids.
CREATE MACRO robots_blocked() AS TABLE
SELECT robots.host, robots.url, robots.crawler, rule, line, count(*) AS requests, max(ts) AS last_crawl
FROM selected_rows AS crawled
JOIN robots ON robots.host IS NOT DISTINCT FROM crawled.host AND robots.url = crawled.url
  AND robots.crawler = coalesce(crawled.crawler, 'Googlebot')
WHERE NOT allowed
GROUP BY ALL;

-- The pages that answer Googlebot well, on hosts that have a sitemap which does not list them.
CREATE MACRO unlisted_pages() AS TABLE
SELECT *
FROM googlebot_urls() AS crawled
WHERE content = 'HTML' AND answers AND resource_loads < requests AND NOT is_robots
  AND EXISTS (FROM sitemap WHERE sitemap.host IS NOT DISTINCT FROM crawled.host)
  AND NOT EXISTS (FROM sitemap WHERE sitemap.host IS NOT DISTINCT FROM crawled.host AND sitemap.url = crawled.url);
