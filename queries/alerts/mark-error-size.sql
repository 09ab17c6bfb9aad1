-- Marks, under $signal, the answers within 2% of $size. Those count that moved there by more than $change. A page
-- heals when it answers with another size.
INSERT INTO alert_marks
WITH pages AS NOT MATERIALIZED (
  SELECT url_key, time, bytes, abs(bytes - $size) <= 0.02 * $size AS is_error FROM alert_pages WHERE host_id = $host_id
)
SELECT
  $host_id, $signal, time, url_key, 200, true,
  min(CASE WHEN NOT is_error THEN time END) OVER (latest_first),
  coalesce(abs(bytes / lead(bytes) OVER (latest_first) - 1) > $change, false)
FROM pages SEMI JOIN (FROM pages WHERE is_error) USING (url_key)
WINDOW latest_first AS (PARTITION BY url_key ORDER BY time DESC)
QUALIFY is_error;
