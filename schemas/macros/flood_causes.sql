-- The parameters and folders that feed Googlebot new URLs without end, with how many each gave it.
CREATE OR REPLACE MACRO flood_causes() AS TABLE
-- A 4xx costs no crawling, and a 304 shows that Google knew the URL.
WITH firsts AS NOT MATERIALIZED (
  SELECT host, first_row_id AS row_id, local_day(rank_time(first_rank)) AS found_on, is_redirect
  FROM scoped_states
  JOIN (
    SELECT kind_id AS first_kind_id, host, kind_answer = 'redirect' AS is_redirect
    FROM scoped_kinds
    WHERE is_indexing AND content = 'HTML' AND googlebot_type IS DISTINCT FROM 'Page resource load'
      AND kind_answer IN ('good', 'redirect') AND status <> 304 AND is_selected_host(host)
  ) USING (first_kind_id)
  WHERE is_selected_rank(first_rank)
    AND (NOT filters_rows() OR first_row_id IN (SELECT row_id FROM period_rows WHERE filters_rows()))
),
-- The share must jump as well as the count, or a busy day on a large site would do.
daily AS MATERIALIZED (
  SELECT
    days.host, day, googlebot_requests, coalesce(found, 0) AS new_urls, median(new_urls) OVER earlier AS usual,
    count(*) OVER earlier >= 3 AND new_urls >= 3 * usual + 30
      AND new_urls / requests >= greatest(0.15, least(0.6, 2 * median(new_urls / requests) OVER earlier)) AS has_jumped
  FROM host_days() AS days
  LEFT JOIN (SELECT host, found_on, count(*) AS found FROM firsts GROUP BY ALL) AS finds
    ON finds.host IS NOT DISTINCT FROM days.host AND found_on = day
  WINDOW earlier AS (PARTITION BY days.host ORDER BY day ROWS BETWEEN 28 PRECEDING AND 1 PRECEDING)
),
-- No other host's URLs are read. With under 30 days of history, a first crawl in the logs is a weak sign by itself.
hosts AS MATERIALIZED (
  SELECT
    daily.host, greatest(300, 0.25 * sum(googlebot_requests)) AS many, max(day) - local_day(began) >= 29 AS has_history,
    min(day) FILTER (has_jumped) AS jumped_on, count(*) FILTER (has_jumped) AS jump_days, min(day) AS first_day, max(day) AS last_day
  FROM daily
  JOIN (SELECT host, min(started) AS began FROM coverage GROUP BY host) AS logs ON logs.host IS NOT DISTINCT FROM daily.host
  GROUP BY daily.host, began
  HAVING jump_days > 0 OR sum(new_urls) >= many
),
pages AS MATERIALIZED (
  SELECT found.*, wanted.url IS NOT NULL AS is_wanted, coalesce(wanted.is_listed, false) AS is_listed
  FROM (
    SELECT daily.host, row_id, path, concat_ws('?', path, query) AS url, found_on, is_redirect, has_jumped, found_on < jumped_on AS is_early
    FROM firsts
    JOIN hosts ON hosts.host IS NOT DISTINCT FROM firsts.host
    JOIN daily ON daily.host IS NOT DISTINCT FROM firsts.host AND day = found_on
    JOIN (SELECT row_id, path, query FROM request_rows WHERE is_selected_time(ts)) USING (row_id)
  ) AS found
  LEFT JOIN (SELECT host, url, bool_or(reason = 'in the sitemap') AS is_listed FROM wanted_urls('hosts') GROUP BY ALL) AS wanted
    ON wanted.host IS NOT DISTINCT FROM found.host AND wanted.url = found.url
),
parameters AS MATERIALIZED (
  SELECT
    * EXCLUDE (url, pairs), len(pairs) AS beside, unnest(pairs) AS pair, split_part(pair, '=', 1) AS name
  FROM (SELECT *, regexp_extract_all(url, '[?&;]([^=&;?]+=[^&;?]*)', 1) AS pairs FROM pages WHERE contains(url, '='))
),
-- Noise never changes the page, and anybody can make up a search. Another parameter with a value of its own for most
-- URLs, on a few paths, names a page as ?id= does. So does Drupal's /?q=.
traits AS (
  SELECT
    host, name, mode(path) AS main_path,
    regexp_matches(main_path, '(?i)search|such|busc|cerca|recherche|zoek|/find/?$')
      OR (regexp_matches(name, '(?i)^(s|q|query|search\w*|keywords?|terms?)$') AND NOT (name = 'q' AND main_path IN ('/', '/index.php')))
      AS is_search,
    is_search OR regexp_matches(name, '(?i)sess|^sid$|^utm_|clid$|sort|^order(by)?$|filter|replytocom|^(date|day|week|month)$') AS is_noise,
    NOT is_noise AND approx_count_distinct(pair) > count(*) / 3 AND approx_count_distinct(split_part(path, ';', 1)) < 10 AS is_identifier
  FROM parameters
  GROUP BY host, name
),
judged_urls AS (
  SELECT row_id, bool_or(is_noise) AS is_noisy, bool_or(is_identifier) AS is_identified
  FROM parameters
  JOIN traits ON traits.host IS NOT DISTINCT FROM parameters.host AND traits.name = parameters.name
  WHERE is_noise OR is_identifier
  GROUP BY row_id
),
-- An explosion that began before the logs shows no jump, but many combinations.
members AS MATERIALIZED (
  SELECT
    host, 'parameter' AS kind, name, row_id, path, found_on, has_jumped, is_early, is_wanted, is_listed, is_redirect,
    is_noisy IS true AS is_noisy, is_noisy IS true OR is_identified IS NOT true AS is_variant,
    is_noisy IS true OR (beside >= 2 AND is_identified IS NOT true) AS is_combined
  FROM parameters
  LEFT JOIN judged_urls USING (row_id)
  UNION ALL
  SELECT
    host, 'folder', section_of(path), row_id, path, found_on, has_jumped, is_early, is_wanted, is_listed, is_redirect,
    false, false, false
  FROM pages
  WHERE NOT contains(url, '=')
),
suspects AS NOT MATERIALIZED (
  FROM members WHERE NOT is_listed AND (is_noisy OR NOT (is_wanted OR is_redirect))
),
-- Where a log has no redirect targets, a migration shows as URLs that began to redirect when the new ones appeared.
moves AS (
  SELECT
    hosts.host,
    count(*) FILTER (moved_on >= jumped_on - 1)
      - count(*) FILTER (moved_on < jumped_on - 1 AND moved_on >= jumped_on - 2 - (last_day - jumped_on)::INTEGER) AS moved
  FROM (
    SELECT host, local_day(min(ts)) AS moved_on
    FROM period_rows
    JOIN (FROM hosted_kinds AS kinds SEMI JOIN hosts ON hosts.host IS NOT DISTINCT FROM kinds.host WHERE status IN (301, 302, 307, 308))
      USING (kind_id)
    WHERE location IS NULL
    GROUP BY host, url_key
  ) AS redirected
  JOIN hosts ON hosts.host IS NOT DISTINCT FROM redirected.host
  GROUP BY hosts.host
),
vouched AS (
  SELECT host, kind, name, count(*) AS wanted FROM members WHERE is_wanted AND has_jumped GROUP BY ALL
),
sums AS (
  SELECT
    host, kind, name, count(*) FILTER (has_jumped) AS jumped, count(*) FILTER (is_early) AS early,
    count(*) FILTER (has_jumped AND is_variant) AS jumped_variants, count(*) FILTER (is_combined) AS combined,
    avg(is_noisy::INTEGER) >= 0.5 AS is_noise, count(*) AS all_urls,
    min(path) FILTER (has_jumped) AS low, max(path) FILTER (has_jumped) AS high
  FROM suspects
  GROUP BY host, kind, name
),
judged AS (
  SELECT
    sums.*, jumped_on, coalesce(moved, 0) AS moved, combined >= many AS is_standing,
    -- It must have grown itself, or any steady parameter would be blamed for another's jump.
    jumped >= if(sums.kind = 'folder', 100, 50) AND jumped / jump_days >= 3 * early / (jumped_on - first_day)
      AND (is_noise OR (coalesce(wanted, 0) < greatest(5, 0.02 * jumped) AND (jumped_variants >= 50 OR coalesce(moved, 0) < 0.1 * jumped)))
      AS has_grown,
    is_standing OR (has_grown AND (has_history OR jumped_variants >= 50)) AS is_sure
  FROM sums
  JOIN hosts ON hosts.host IS NOT DISTINCT FROM sums.host
  LEFT JOIN moves ON moves.host IS NOT DISTINCT FROM sums.host
  LEFT JOIN vouched ON vouched.host IS NOT DISTINCT FROM sums.host AND vouched.kind = sums.kind AND vouched.name = sums.name
),
-- Once there is a flood, a larger cause must be named though it would be too weak a sign by itself.
causes AS MATERIALIZED (
  FROM judged WHERE is_standing OR has_grown QUALIFY bool_or(is_sure) OVER (PARTITION BY host)
),
flood_days AS (
  SELECT causes.host, found_on, count(DISTINCT row_id) AS found
  FROM suspects
  JOIN causes ON causes.host IS NOT DISTINCT FROM suspects.host AND causes.kind = suspects.kind AND causes.name = suspects.name
  WHERE has_jumped AND has_grown
  GROUP BY ALL
),
floods AS (
  SELECT daily.host, min(day) AS since, max(found) AS peak, arg_min(usual, day) AS usual
  FROM flood_days
  JOIN daily ON daily.host IS NOT DISTINCT FROM flood_days.host AND day = found_on
  WHERE found >= (new_urls - usual) / 10
  GROUP BY daily.host
)
SELECT
  causes.host, kind,
  CASE kind WHEN 'parameter' THEN causes.name
    -- The deepest folder that holds them all.
    ELSE left(low, list_max([i FOR i IN range(1, length(low) + 1) IF low[i] = '/' AND left(low, i) = left(high, i)]))
  END AS cause,
  if(is_standing, all_urls, all_urls - early) AS new_urls, main_path, is_search IS true AS is_search, causes.is_noise,
  is_sure AND (causes.is_noise OR jumped_variants >= 50 OR is_standing OR moved < 3) AS is_sure, jumped_on, since, peak, usual
FROM causes
LEFT JOIN traits ON kind = 'parameter' AND traits.host IS NOT DISTINCT FROM causes.host AND traits.name = causes.name
LEFT JOIN floods ON floods.host IS NOT DISTINCT FROM causes.host;
