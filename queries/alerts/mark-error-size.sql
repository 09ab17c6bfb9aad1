-- Marks, under $signal, the answers within 2% of $size from pages that moved there. Each move counts. A page heals
-- when it answers with another size.
INSERT INTO alert_marks
WITH moves AS MATERIALIZED (
  SELECT url_key, time
  FROM alert_resized
  WHERE host_id = $host_id AND abs(bytes - earlier) > earlier * $change AND abs(bytes - $size) <= 0.02 * $size
),
answers AS (
  SELECT url_key, time, abs(bytes - $size) <= 0.02 * $size AS is_error
  FROM alert_rows SEMI JOIN moves USING (url_key)
  WHERE is_whole_page AND bytes > 0
)
SELECT
  $host_id, $signal, time, url_key, 200, true,
  min(CASE WHEN NOT is_error THEN time END) OVER (PARTITION BY url_key ORDER BY time DESC),
  (url_key, time) IN (SELECT (url_key, time) FROM moves)
FROM answers
QUALIFY is_error;
