-- Which URLs now give Googlebot another status than before? After a deploy, set --from to its day.
--
-- Note: A row is a URL's latest change, with those to an error first. A 304 counts as 200.
WITH answers AS NOT MATERIALIZED (
  SELECT host, url, url_key, ts, row_id, is_bad(answer) AS is_error, answer_of(status, timeout) AS code
  FROM selected_history()
  WHERE is_googlebot
),
changing AS (
  SELECT url_key FROM answers GROUP BY url_key HAVING min(code) <> max(code)
),
-- The window sorts every row that it is given, so it gets no text.
steps AS (
  SELECT
    url_key, ts, row_id, code, is_error,
    lag(code) OVER (PARTITION BY url_key ORDER BY ts, row_id) AS earlier
  FROM answers SEMI JOIN changing USING (url_key)
),
latest AS (
  SELECT row_id, earlier, is_error, count(*) OVER (PARTITION BY url_key) AS changes
  FROM steps
  WHERE code <> earlier AND is_selected_time(ts)
  QUALIFY row_number() OVER (PARTITION BY url_key ORDER BY ts DESC, row_id DESC) = 1
)
SELECT
  host,
  url,
  coalesce(nullif(earlier, 0)::VARCHAR, 'timeout') AS was,
  coalesce(nullif(code, 0)::VARCHAR, 'timeout') AS now,
  ts AS changed_at,
  changes
FROM (SELECT * EXCLUDE (is_error) FROM answers) JOIN latest USING (row_id)
ORDER BY is_error DESC, changed_at DESC, host, url;
