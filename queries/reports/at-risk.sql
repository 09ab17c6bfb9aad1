-- Which URLs may be dropped from the index, for how many days have they failed, and has Google seen them recover?
--
-- Note: A row is a URL's latest run of errors to Googlebot. Google drops a URL soon after a 4xx, and after some days
-- of 5xx, 429 or timeouts.
-- Note: A URL that was a 4xx or a redirect from its first request on is left out: nothing shows that it was indexed.
-- Visits: at stake
WITH answers AS NOT MATERIALIZED (
  FROM selected_history() WHERE is_googlebot AND NOT is_robots AND answer <> 'declined'
),
erring AS (
  SELECT url_key, max(ts) AS last_error FROM answers WHERE is_bad(answer) AND is_selected_time(ts) GROUP BY url_key
),
around AS (
  SELECT
    url_key, last_error,
    max(ts) FILTER (NOT is_bad(answer) AND ts < last_error) AS last_good_answer,
    min(ts) FILTER (NOT is_bad(answer) AND ts > last_error) AS recovered_at
  FROM answers JOIN erring USING (url_key)
  GROUP BY url_key, last_error
  HAVING arg_min(is_failing(answer), ts) OR bool_or(answer = 'good' AND ts < last_error)
),
runs AS (
  SELECT
    host, url, recovered_at, arg_max_null(status, ts) AS status, count(*) AS errors, min(ts) AS since,
    local_day(last_error) - local_day(min(ts)) + 1 AS days_failing
  FROM answers JOIN around USING (url_key)
  WHERE is_bad(answer) AND (last_good_answer IS NULL OR ts > last_good_answer)
  GROUP BY host, url, last_error, recovered_at
)
SELECT
  host,
  url,
  CASE WHEN recovered_at IS NULL THEN 'failing' ELSE 'recovered' END AS state,
  status,
  days_failing,
  errors,
  since AS failing_since,
  recovered_at,
  visits
FROM visits_at_stake('runs')
ORDER BY state, coalesce(visits, 0) DESC, days_failing DESC, errors DESC, host, url;
