-- When Google came far more than usual, which sections took the extra requests? AdsBot's visits and the loading of
-- page resources come in bursts of their own, and are left out.
WITH spikes AS (
  -- The upper quartile is what is usual, so that neither weekends nor an outage make ordinary days look high.
  SELECT host, day, requests - adsbot_requests - resource_loads AS crawled, quantile_cont(crawled, 0.75) OVER earlier AS usual
  FROM host_days()
  WINDOW earlier AS (PARTITION BY host ORDER BY day ROWS BETWEEN 28 PRECEDING AND 1 PRECEDING)
  QUALIFY count(*) OVER earlier >= 3 AND crawled >= greatest(2 * usual, usual + 50)
),
-- The latest run of such days, each within a week of the one before.
latest AS (
  SELECT host, day AS since, usual
  FROM (FROM spikes QUALIFY coalesce(day - lag(day) OVER (PARTITION BY host ORDER BY day) > 7, true))
  QUALIFY day = max(day) OVER (PARTITION BY host)
),
days AS (
  SELECT latest.host, day, requests - adsbot_requests - resource_loads AS crawled, day >= since AS is_spike
  FROM latest
  JOIN host_days() AS every_day ON every_day.host IS NOT DISTINCT FROM latest.host
  WHERE day >= since - 28 AND (day < since OR requests - adsbot_requests - resource_loads >= 2 * usual)
),
overall AS (
  SELECT
    host,
    count(*) FILTER (NOT is_spike) AS days_before,
    count(*) FILTER (is_spike) AS overall_days,
    min(day) FILTER (is_spike) AS overall_from,
    max(day) FILTER (is_spike) AS overall_to,
    avg(crawled) FILTER (NOT is_spike) AS overall_before,
    avg(crawled) FILTER (is_spike) AS overall_during
  FROM days
  GROUP BY host
),
counted AS (
  SELECT
    days.host,
    -- A page such as /search lies in no folder, and can take a whole surge by its queries.
    CASE WHEN section_of(path) = '/' AND query IS NOT NULL THEN path || '?' ELSE section_of(path) END AS section,
    count(CASE WHEN NOT is_spike THEN 1 END) AS requests_before,
    count(CASE WHEN is_spike THEN 1 END) AS requests_during
  FROM selected_rows
  JOIN days ON days.host IS NOT DISTINCT FROM selected_rows.host AND days.day = selected_rows.day
  WHERE coalesce(googlebot_type, '') NOT IN ('AdsBot', 'Page resource load')
  GROUP BY ALL
),
surges AS (
  SELECT
    overall.host, section,
    round(requests_before / days_before, 1) AS daily_before,
    round(requests_during / overall_days, 1) AS daily_during,
    overall.* EXCLUDE (host, days_before)
  FROM counted
  JOIN overall ON overall.host IS NOT DISTINCT FROM counted.host
  WHERE daily_during >= 6 * daily_before
)
SELECT
  *,
  count(*) OVER by_host AS overall_sections,
  min_by(section, (daily_before - daily_during, section), 3) OVER by_host AS overall_largest
FROM surges
WINDOW by_host AS (PARTITION BY host)
-- Google's visits swing by themselves. It is a finding when sections that were all but unvisited explain the rise.
QUALIFY sum(daily_during - daily_before) OVER (PARTITION BY host) >= (overall_during - overall_before) / 2
  AND is_shown(row_number() OVER (PARTITION BY host ORDER BY daily_during - daily_before DESC, section))
ORDER BY host, daily_during - daily_before DESC, section;
