-- On which of the period's days with logs were the selected hosts' visits counted, and are there clicks to fall back on?
WITH days AS (
  SELECT host, day, bool_or(is_counted) AS is_counted
  FROM (SELECT *, unnest(days_between(started, ended)) AS day FROM visit_coverage WHERE is_selected_host(host))
  WHERE day BETWEEN getvariable('selected_from')::DATE AND getvariable('selected_to')::DATE
  GROUP BY host, day
)
SELECT
  count(*) AS logged, count(*) FILTER (is_counted) AS counted,
  EXISTS (FROM search_performance WHERE is_selected_host(host) AND is_selected_channel('google')) AS has_clicks,
  EXISTS (FROM reads WHERE visits AND NOT replaced AND list_contains(missing, 'referer')) AS lacks_referer,
  len(getvariable('selected_channels')::VARCHAR[]) IS NOT DISTINCT FROM 0 AS lacks_channel
FROM days;
