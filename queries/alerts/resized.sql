-- Each time that a page's size moved by more than $change from its previous answer. Few pages do, so a cheap pass finds
-- them before any are put in order.
CREATE OR REPLACE TEMP TABLE alert_resized AS
WITH pages AS NOT MATERIALIZED (
  SELECT host_id, url_key, time, bytes FROM alert_rows WHERE is_whole_page AND bytes > 0
),
changeable AS (
  SELECT url_key FROM pages GROUP BY url_key HAVING max(bytes) > min(bytes) * (1 + $change)
)
SELECT *, lag(bytes) OVER (PARTITION BY url_key ORDER BY time) AS earlier
FROM pages SEMI JOIN changeable USING (url_key)
QUALIFY abs(bytes - earlier) > earlier * $change;
