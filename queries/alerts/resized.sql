-- The times that a page's size moved by more than $change from its previous answer, on the days worth a look. Putting
-- every page's answers in order is dear, so a busy day is looked at only if some size has become more common.
CREATE OR REPLACE TEMP VIEW alert_pages AS
SELECT host_id, url_key, time, (time // 86400000)::INTEGER AS day, bytes FROM alert_rows WHERE is_whole_page AND bytes > 0;

CREATE OR REPLACE TEMP TABLE alert_resized AS
WITH bins AS MATERIALIZED (
  SELECT host_id, day, size_bin(bytes) AS bin, count(*) AS pages FROM alert_pages GROUP BY ALL
),
days AS (
  SELECT
    host_id, day, sum(pages) AS total,
    sum(sum(pages)) OVER (PARTITION BY host_id ORDER BY day RANGE BETWEEN 7 PRECEDING AND 1 PRECEDING) AS week_total
  FROM bins
  GROUP BY host_id, day
),
suspect_days AS MATERIALIZED (
  SELECT DISTINCT host_id, day
  FROM bins JOIN days USING (host_id, day)
  QUALIFY total < 5000 OR pages / total >= 0.005 + 1.25 * coalesce(
    sum(pages) OVER (PARTITION BY host_id, bin ORDER BY day RANGE BETWEEN 7 PRECEDING AND 1 PRECEDING) / week_total, 0
  )
),
suspect_urls AS (
  SELECT url_key, max(day) AS last_day FROM alert_pages SEMI JOIN suspect_days USING (host_id, day) GROUP BY url_key
),
history AS MATERIALIZED (
  SELECT alert_pages.* FROM alert_pages JOIN suspect_urls USING (url_key) WHERE day <= last_day
),
moves AS (
  SELECT *, lag(bytes) OVER (PARTITION BY url_key ORDER BY time) AS earlier
  FROM history
  SEMI JOIN (SELECT url_key FROM history GROUP BY url_key HAVING max(bytes) > min(bytes) * (1 + $change)) USING (url_key)
  QUALIFY abs(bytes - earlier) > earlier * $change
)
FROM moves SEMI JOIN suspect_days USING (host_id, day);
