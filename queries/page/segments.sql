-- How did each segment's requests and errors move from day to day, or hour to hour ($unit)? `place` is as in trends.sql.
-- Patterns are slow, so each URL is tried once, at its latest request, and not at every one.
WITH latest AS MATERIALIZED (
  SELECT url_key, host, url
  FROM selected_rows
  SEMI JOIN (SELECT url_key, max(latest) AS ts FROM page_url_counts GROUP BY url_key) USING (url_key, ts)
),
segments AS MATERIALIZED (
  SELECT url_key, any_value(segment_on(host, url)) AS segment FROM latest GROUP BY url_key
),
sums AS (
  SELECT segments.segment, kind_id, step_of($unit::VARCHAR, ts) AS step, count(*) AS requests
  FROM selected_rows
  JOIN segments USING (url_key)
  GROUP BY ALL
)
SELECT
  place, segment, date_diff($unit::VARCHAR, $first::TIMESTAMP, step) AS position, sum(requests) AS requests,
  sum(if(is_error(outcome), requests, 0)) AS errors
FROM sums
JOIN (SELECT kind_id, outcome FROM labelled_kinds) USING (kind_id)
JOIN page_kinds USING (kind_id)
WHERE step >= $first::TIMESTAMP
GROUP BY ALL;
