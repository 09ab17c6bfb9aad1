-- Each old URL of a migration with its verdict, by the last answers that Googlebot got along its redirects.
CREATE OR REPLACE VIEW verdict_rows AS
WITH RECURSIVE old AS MATERIALIZED (
  SELECT row_number() OVER () AS id, * FROM old_urls
),
answers AS MATERIALIZED (
  FROM migration_answers
),
old_answers AS MATERIALIZED (
  SELECT id, answers.* FROM old JOIN answers ON answers.host IS NOT DISTINCT FROM old.host AND answers.page = old.page
),
-- Where the period holds the move, an old URL's 200 or a new one's 404 from before that day says nothing. It is the
-- first day on which a page turned into a redirect, or on which most old URLs that were requested did redirect.
move AS MATERIALIZED (
  SELECT CASE WHEN count(*) > 0 AND EXISTS (FROM redirect_map) THEN least(min(turned), (
    SELECT min(day) FROM (
      SELECT local_day(ts) AS day
      FROM (SELECT unnest(times) AS ts, answer = 'redirect' AS is_redirect FROM old_answers WHERE NOT is_twin)
      GROUP BY day HAVING avg(is_redirect::INTEGER) > 0.5
    )
  )) ELSE '-infinity'::DATE END AS moved
  FROM (
    SELECT min(local_day(first_crawl)) FILTER (answer = 'redirect') AS turned FROM old_answers WHERE NOT is_twin
    GROUP BY id HAVING min(local_day(first_crawl)) FILTER (answer = 'good') < turned
  )
),
revisits AS MATERIALIZED (
  SELECT * EXCLUDE (times), [ts FOR ts IN times IF answer = 'redirect' OR local_day(ts) >= moved] AS times
  FROM old_answers, move
  WHERE answer = 'redirect' OR local_day(last_crawl) >= moved
),
lasts AS MATERIALIZED (
  SELECT * EXCLUDE (times) FROM answers, move WHERE NOT is_bad(answer) OR local_day(last_crawl) >= moved
  QUALIFY row_number() OVER (PARTITION BY host, page, is_twin ORDER BY recency DESC) = 1
),
starts AS MATERIALIZED (
  SELECT revisits.* EXCLUDE (times)
  FROM revisits JOIN old USING (id)
  -- In a move from http to https, a request for the new URL is no visit to the old.
  WHERE NOT coalesce(new_page = old.page AND NOT stays AND old.scheme = 'http' AND revisits.scheme = 'https' AND answer = 'good'
    AND coalesce(new_host = old.host, true), false)
  QUALIFY row_number() OVER (
    PARTITION BY id ORDER BY is_twin = coalesce(new_page = old.page AND NOT stays, false) DESC, recency DESC
  ) = 1
),
-- A row for each answer on the way. Google gives up after ten hops.
walks AS (
  SELECT id, 0 AS step, host, page, status, answer, location, to_host, to_page, to_scheme, is_twin, to_host AS named_host FROM starts
  UNION ALL
  SELECT
    id, step + 1, next.host, next.page, next.status, next.answer, next.location, next.to_host, next.to_page, next.to_scheme,
    next.is_twin, coalesce(nullif(next.to_host, ''), named_host)
  FROM walks
  JOIN (SELECT *, bool_or(is_twin) OVER (PARTITION BY host, page) AS has_twin FROM lasts) AS next
    ON next.page = walks.to_page AND coalesce(next.host, '') = if(walks.host IS NULL, '', walks.to_host)
  WHERE step < 10 AND next.is_twin = (walks.to_scheme = 'http' AND has_twin AND NOT walks.is_twin AND walks.host IS NOT NULL)
),
ends AS (
  SELECT
    id, count(*) FILTER (answer = 'redirect') AS hops, bool_or(answer = 'redirect' AND status NOT IN (301, 308)) AS is_temporary,
    bool_or(answer = 'redirect' AND location IS NULL) AS is_lost, bool_and(is_twin) AS is_only_twin,
    any_value(status) FILTER (step = 1) AS target_status, arg_max(answer, step) AS final_answer,
    arg_max_null(if(answer = 'redirect' AND location IS NOT NULL, NULL, status), step) AS final_status,
    arg_max(to_page, step) AS final_page, arg_max(if(to_page IS NULL, NULL, named_host), step) AS final_host
  FROM walks
  GROUP BY id
),
judged AS (
  SELECT
    old.host, old.url, new_host, new_page, starts.status AS last_status, starts.location, target_status, final_status,
    CASE WHEN new_host <> coalesce(old.host, new_host) THEN new_host ELSE '' END || old.new_url AS new_url,
    CASE WHEN final_host <> coalesce(old.host, new_host, '') THEN final_host ELSE '' END || final_page AS final_url,
    CASE WHEN NOT is_lost THEN nullif(hops, 0) END AS hops,
    coalesce(visited.requests, 0) AS requests, visited.last_crawl, first_revisit, first_redirect AS since,
    -- A map may itself lead on from one of its new URLs. Bare paths may be on any public host.
    final_page IN (new_page, onward_page)
      AND coalesce(nullif(final_host, '') = new_host, final_host = old.host OR NOT is_staging(final_host), true) AS is_expected,
    CASE WHEN is_expected THEN final_host END AS reached_host,
    CASE
      WHEN NOT has_logs(old.host) THEN NULL
      WHEN starts.id IS NULL THEN 'not-revisited'
      WHEN is_bad(starts.answer) THEN 'error'
      WHEN starts.answer = 'good' THEN if(stays, 'correct', 'not-redirected')
      WHEN is_lost OR (is_only_twin AND new_page <> old.page) THEN 'unknown-target'
      WHEN is_bad(final_answer) OR ends.hops > 10 THEN 'broken-target'
      WHEN is_home(final_page) AND is_expected IS NOT true AND NOT is_home(coalesce(new_page, old.page)) THEN 'to-home'
      WHEN new_page IS NOT NULL AND is_expected IS NOT true THEN 'wrong-target'
      WHEN is_temporary THEN 'temporary'
      WHEN ends.hops > 1 THEN 'chain'
      ELSE 'correct'
    END AS verdict,
    CASE
      WHEN NOT has_logs(old.host) THEN 'no logs for this host'
      WHEN starts.id IS NULL THEN 'not revisited'
      WHEN is_failing(starts.answer) THEN 'failing'
      WHEN starts.status IN (301, 308) THEN 'moved permanently'
      WHEN starts.status >= 400 THEN 'gone or refused'
      WHEN starts.status >= 300 AND starts.status <> 304 THEN 'moved temporarily'
      ELSE 'not redirected'
    END AS result
  FROM old
  LEFT JOIN starts USING (id)
  LEFT JOIN ends USING (id)
  LEFT JOIN (SELECT page AS new_page, min(new_page) AS onward_page FROM old GROUP BY page) USING (new_page)
  LEFT JOIN (
    SELECT
      id, sum(len(times))::BIGINT AS requests, min(list_min(times)) AS first_revisit, max(last_crawl) AS last_crawl,
      min(list_min(times)) FILTER (answer <> 'good') AS first_redirect
    FROM revisits SEMI JOIN starts USING (id) GROUP BY id
  ) AS visited USING (id)
),
-- Where the logs have the new URL: on the map's host, or else on the one that the redirects lead to.
placed AS (
  SELECT
    * EXCLUDE (new_host, reached_host, is_expected),
    CASE WHEN host IS NOT NULL THEN coalesce(new_host, reached_host, mode(reached_host) OVER (PARTITION BY host), host) END AS new_host
  FROM judged
)
SELECT
  staked.* EXCLUDE (new_host, new_page, since),
  list_position([
    'error', 'broken-target', 'to-home', 'wrong-target', 'not-redirected', 'temporary', 'chain', 'unknown-target',
    'not-revisited', 'correct'
  ], verdict) AS place,
  new_page IS NOT NULL AND has_logs(new_host) AS has_new_logs,
  new_first_crawl, new_error
FROM visits_at_stake('placed') AS staked
LEFT JOIN (
  SELECT host, page, min(list_min([ts FOR ts IN times IF local_day(ts) >= moved])) AS new_first_crawl
  FROM answers, move WHERE answer = 'good' GROUP BY host, page
) AS reached ON reached.page = new_page AND reached.host IS NOT DISTINCT FROM new_host
LEFT JOIN (SELECT host, page, answer AS new_error FROM lasts WHERE is_bad(answer) AND NOT is_twin) AS failing
  ON failing.page = new_page AND failing.host IS NOT DISTINCT FROM new_host;
