-- The same with `purpose`.
CREATE OR REPLACE VIEW crawl_rows_with_purpose AS
SELECT
  crawl_rows.*,
  CASE WHEN first_crawls.row_id IS NOT NULL AND status IS DISTINCT FROM 304 THEN 'Discovery' ELSE 'Refresh' END AS purpose
FROM crawl_rows
LEFT JOIN first_crawls ON first_crawls.row_id = crawl_rows.row_id;
