-- The one definition of "visits at stake". `affected` names a table or a CTE with the columns `host`, `url` (NULL for the
-- whole host) and `since` (when the trouble began; NULL if it has no start). Its rows come back with `visits` added:
-- those of the newest 30 days of the period or, if there were more, of the 30 days before `since`, because a page that
-- fails loses its visits. Where the logs cannot tell, Search Console's clicks serve, and else it is NULL.
-- Visits are stored without their query. So they belong to the bare path, and adding up distinct URLs counts none twice.
-- A column `sent_by`, if there is one, names the operator whose visits alone count.
CREATE OR REPLACE MACRO visits_at_stake(affected) AS TABLE
WITH stake_rows AS MATERIALIZED (
  FROM query_table(affected) UNION ALL BY NAME SELECT NULL::VARCHAR AS sent_by WHERE false
),
stake_ends AS (
  SELECT
    host, max(ended) FILTER (is_counted) AS counted_until,
    least(max(ended) + INTERVAL 1 SECOND, getvariable('selected_until')::TIMESTAMP) AS ends
  FROM visit_coverage
  WHERE started < coalesce(getvariable('selected_until')::TIMESTAMP, 'infinity')
  GROUP BY host
),
stake_pages AS MATERIALIZED (
  SELECT DISTINCT
    stake_rows.host, coalesce(decoded(split_part(url, '?', 1)), '') AS page, since::TIMESTAMP AS since, sent_by,
    least(since::TIMESTAMP, ends) AS began, ends
  FROM stake_rows
  JOIN stake_ends ON stake_ends.host IS NOT DISTINCT FROM stake_rows.host
  WHERE counted_until >= least(since::TIMESTAMP, ends) - INTERVAL 30 DAYS
    AND (sent_by IS NULL OR sent_by IN (SELECT operator FROM channel_facts))
),
stake_counts AS (
  SELECT
    stake_pages.host, stake_pages.page, since, sent_by,
    greatest(
      visit_count(CASE WHEN ts >= began - INTERVAL 30 DAYS AND ts < began THEN is_redirected END),
      visit_count(CASE WHEN ts >= ends - INTERVAL 30 DAYS AND ts < ends THEN is_redirected END)
    ) AS landed
  FROM stake_pages
  JOIN (
    SELECT host, page, hour, ts, is_redirected, channel FROM landings
    UNION ALL
    SELECT host, '', hour, ts, is_redirected, channel FROM landings WHERE EXISTS (FROM stake_pages WHERE page = '')
  ) AS landed ON landed.host IS NOT DISTINCT FROM stake_pages.host AND landed.page = stake_pages.page
  LEFT JOIN channel_facts USING (channel)
  WHERE is_selected_channel(channel) AND coalesce(sent_by = operator, true) AND hour >= (SELECT min(began) - INTERVAL 31 DAYS FROM stake_pages)
  GROUP BY stake_pages.host, stake_pages.page, since, sent_by
),
stake_clicks AS (
  SELECT host, url, sum(clicks)::BIGINT AS clicks FROM search_performance WHERE is_selected_channel('google') GROUP BY host, ROLLUP (url)
)
SELECT
  stake_rows.* EXCLUDE (sent_by),
  CASE
    WHEN stake_pages.page IS NULL OR (contains(stake_rows.url, '?') AND landed > 0) THEN stake_clicks.clicks
    ELSE coalesce(landed, 0)
  END AS visits
FROM stake_rows
LEFT JOIN stake_pages
  ON stake_pages.host IS NOT DISTINCT FROM stake_rows.host
  AND stake_pages.page = coalesce(decoded(split_part(stake_rows.url, '?', 1)), '')
  AND stake_pages.since IS NOT DISTINCT FROM stake_rows.since::TIMESTAMP AND stake_pages.sent_by IS NOT DISTINCT FROM stake_rows.sent_by
LEFT JOIN stake_counts
  ON stake_counts.host IS NOT DISTINCT FROM stake_pages.host AND stake_counts.page = stake_pages.page
  AND stake_counts.since IS NOT DISTINCT FROM stake_pages.since AND stake_counts.sent_by IS NOT DISTINCT FROM stake_pages.sent_by
LEFT JOIN stake_clicks
  ON stake_clicks.host IS NOT DISTINCT FROM stake_rows.host AND stake_clicks.url IS NOT DISTINCT FROM stake_rows.url
  AND stake_rows.sent_by IS NULL;
