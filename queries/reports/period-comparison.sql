-- What changed between two periods, as before and after a deploy? Set --from to the first day after.
--
-- Note: "Before" has as many days as "after". It ends the day before, or starts on the day given with --against.
-- Note: Rates are per day that the logs cover. A day that they cover in part counts as a whole one.
-- Days: 7
WITH logged AS (
  SELECT local_day(max(ended)) AS newest_day FROM coverage
),
later AS (
  SELECT
    coalesce(getvariable('selected_to')::DATE, newest_day) AS last_day,
    coalesce(getvariable('selected_from')::DATE, last_day - 6) AS first_day,
    (last_day - first_day + 1)::INTEGER AS days,
    coalesce(getvariable('against')::DATE, first_day - days) AS before_from
  FROM logged
),
periods AS (
  SELECT 'after' AS period, first_day, last_day FROM later
  UNION ALL
  SELECT 'before', before_from, before_from + days - 1 FROM later
),
covered AS (
  SELECT host, period, count(DISTINCT day) AS days
  FROM (SELECT host, unnest(days_between(started, ended)) AS day FROM coverage WHERE is_selected_host(host))
  JOIN periods ON day BETWEEN first_day AND last_day
  GROUP BY host, period
),
sums AS (
  SELECT
    host, period, response, count(*) AS requests, sum(bytes) AS bytes, sum(duration_ms) AS total_ms,
    count(duration_ms) AS timed_requests
  FROM crawl_rows
  JOIN periods ON local_day(ts) BETWEEN first_day AND last_day
  WHERE is_selected_host(host) AND is_selected_url(url)
  GROUP BY host, period, response
),
-- Each period with logs gets every response that either has, so that one which appears or vanishes shows as 0.
rates AS (
  SELECT covered.*, responses.response, coalesce(requests, 0) AS requests, bytes, total_ms, timed_requests
  FROM covered
  JOIN (SELECT DISTINCT host, response FROM sums) AS responses ON responses.host IS NOT DISTINCT FROM covered.host
  LEFT JOIN sums
    ON sums.host IS NOT DISTINCT FROM covered.host AND sums.period = covered.period AND sums.response = responses.response
),
measures (host, period, place, measure, value) AS (
  SELECT host, period, 1, 'Days with logs', any_value(days) FROM rates GROUP BY host, period
  UNION ALL
  SELECT host, period, 2, 'Requests a day', sum(requests) / any_value(days) FROM rates GROUP BY host, period
  UNION ALL
  SELECT host, period, 3, response || ' a day', requests / days FROM rates
  UNION ALL
  SELECT host, period, 4, 'Average size (kB)', sum(bytes) / sum(requests) / 1000 FROM rates GROUP BY host, period
  UNION ALL
  SELECT host, period, 5, 'Average response (ms)', sum(total_ms) / sum(timed_requests) FROM rates GROUP BY host, period
)
SELECT
  host,
  measure,
  any_value(value) FILTER (period = 'before') AS before,
  any_value(value) FILTER (period = 'after') AS after,
  after - before AS change,
  before_from
FROM measures, later
GROUP BY host, place, measure, before_from
ORDER BY host, place, greatest(before, after) DESC, measure;
