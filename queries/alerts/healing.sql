-- What became of the URLs for which a signal counted from $from until $until. The middle one of the good answers that
-- followed dates the fix; a URL that has gone wrong again since then, without healing, speaks against it.
WITH marks AS MATERIALIZED (
  SELECT * FROM alert_marks WHERE host_id = $host_id AND signal = $signal AND time >= $from
),
latest AS (
  SELECT url_key, arg_max_null(healed, time) AS healed FROM marks WHERE counts AND time < $until GROUP BY url_key
),
spells AS MATERIALIZED (
  SELECT url_key, latest.healed, max(time) AS last
  FROM marks JOIN latest USING (url_key)
  WHERE marks.healed IS NOT DISTINCT FROM latest.healed
  GROUP BY ALL
),
fix AS (
  SELECT quantile_disc(healed, 0.5) AS fixed FROM spells
)
SELECT
  count(*) AS urls,
  count(healed) AS healed,
  count(*) FILTER (last >= $until) AS repeated,
  count(*) FILTER (healed IS NULL AND last > fixed) AS relapsed,
  max(last) FILTER (healed IS NOT NULL AND last < fixed) AS lastBeforeFix
FROM spells, fix;
