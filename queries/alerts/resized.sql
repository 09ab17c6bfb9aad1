-- For the pages that had a size near `bin` on the days from `suspect_from` to `suspect_until`: by slots, how often they had
-- it after moving there by more than `change`, and how many then left it. A request that two servers logged with two sizes
-- has not moved.
WITH suspects AS MATERIALIZED (
  SELECT DISTINCT id, url_key
  FROM request_rows JOIN judged_kinds USING (kind_id) JOIN asks USING (host_id)
  WHERE is_asked(ts) AND epoch_ms(ts) >= suspect_from AND epoch_ms(ts) < suspect_until AND bytes > 0 AND size_bin(bytes) = bin
),
pages AS MATERIALIZED (
  SELECT id, bin, change, tolerance, suspect_from, suspect_until, url_key, epoch_ms(ts) AS time, row_id, bytes
  FROM request_rows
  JOIN judged_kinds USING (kind_id)
  JOIN suspects USING (url_key)
  JOIN asks USING (id, host_id)
  WHERE is_asked(ts) AND ts::DATE >= epoch_ms("from")::DATE AND ts::DATE < epoch_ms(until) AND counted AND is_whole_page
    AND bytes > 0 AND is_judged(ts, host_id, concat_ws('?', path, query))
),
sizes AS (
  SELECT id, quantile_disc(bytes, 0.5) AS size
  FROM pages
  WHERE size_bin(bytes) = bin AND time >= suspect_from AND time < suspect_until
  GROUP BY id
),
marked AS (
  SELECT
    *, abs(bytes - size) <= tolerance * size AS is_at, lag(bytes) OVER in_order AS earlier,
    coalesce(time - lag(time) OVER in_order < 60000 AND abs(bytes - earlier) > change * earlier, false)
      OR coalesce(lead(time) OVER in_order - time < 60000 AND abs(lead(bytes) OVER in_order - bytes) > change * bytes, false) AS is_twin
  FROM pages
  JOIN sizes USING (id)
  WINDOW in_order AS (PARTITION BY id, url_key ORDER BY time, row_id)
),
streaks AS (
  SELECT *, is_at AND NOT is_twin AND coalesce(abs(bytes - earlier) > change * earlier, false) AND time >= suspect_from AS is_start,
    count_if(NOT is_at) OVER (PARTITION BY id, url_key ORDER BY time DESC, row_id DESC) AS streak
  FROM marked
),
moved AS (
  FROM streaks QUALIFY bool_or(is_start) OVER (PARTITION BY id, url_key, streak)
)
SELECT
  id, time // 300000 * 300000 AS time, count_if(is_at) AS bad, count_if(is_start) AS starts, count_if(NOT is_at) AS healed,
  max(moved.time) FILTER (is_at) AS last, any_value(size) AS size, min(url_key % 2147483647) AS low, max(url_key % 2147483647) AS high,
  min(earlier) FILTER (is_start) AS smallest, max(earlier) FILTER (is_start) AS largest
FROM moved
GROUP BY 1, 2
ORDER BY 1, 2;
