-- `url_sums` for the URLs that a check may have something to say about, which are far fewer: those that redirect, are
-- gone or refused, failed three times, were very small or very large, or are PDFs or needed to render pages.
CREATE OR REPLACE VIEW notable_url_sums AS
WITH notable_kinds AS MATERIALIZED (
  SELECT
    kind_id, is_failing(kind_answer) AS is_failed, has_body AND content = 'HTML' AS is_page,
    kind_answer IN ('redirect', 'gone', 'refused') OR status IN (201, 204) OR content IN ('JavaScript', 'CSS', 'Font', 'PDF')
      OR extension IN ('js', 'mjs', 'css') OR (googlebot_type = 'Page resource load' AND content <> 'Image') AS is_notable
  FROM scoped_kinds
  WHERE is_googlebot AND is_selected_host(host)
),
-- Each branch is a scan that skips most rows, which is quicker than testing them all.
notable_keys AS (
  SELECT url_key FROM period_rows SEMI JOIN (FROM notable_kinds WHERE is_notable) USING (kind_id)
  UNION
  SELECT url_key FROM period_rows SEMI JOIN (FROM notable_kinds WHERE is_failed) USING (kind_id) GROUP BY url_key HAVING count(*) >= 3
  UNION
  SELECT url_key FROM period_rows SEMI JOIN (FROM notable_kinds WHERE is_page) USING (kind_id) WHERE bytes < 1000
  UNION
  SELECT url_key FROM period_rows WHERE bytes > 500 * 1024
),
notable_rows AS NOT MATERIALIZED (
  FROM period_rows SEMI JOIN notable_keys USING (url_key)
)
FROM sum_urls('notable_rows');
