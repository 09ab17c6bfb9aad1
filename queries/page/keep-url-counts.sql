-- Counts the requests once, by URL and by what the four breakdowns tell apart. That is by integers alone, and leaves
-- the queries that follow far fewer rows. `place` is as in trends.sql.
CREATE TEMP TABLE page_kinds AS
SELECT
  kind_id, coalesce(list_position($hosts::JSON::VARCHAR[], host), 0) AS place, response, file_type, googlebot_type,
  dense_rank() OVER (ORDER BY place, response, file_type, googlebot_type)::INTEGER AS group_id
FROM labelled_kinds
WHERE is_selected_host(host);

CREATE TEMP TABLE page_url_counts AS
SELECT url_key, group_id, count(*)::INTEGER AS requests, max(ts) AS latest
FROM selected_rows
JOIN page_kinds USING (kind_id)
GROUP BY url_key, group_id;
