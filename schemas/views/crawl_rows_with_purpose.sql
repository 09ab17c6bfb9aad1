-- `crawl_rows` with `purpose`.
CREATE OR REPLACE VIEW crawl_rows_with_purpose AS
SELECT crawl_rows.*, purpose_of(first_row_id, status) AS purpose
FROM crawl_rows
LEFT JOIN (
  SELECT first_row_id FROM scoped_states WHERE getvariable('narrows_views') IS NULL OR is_selected_rank(first_rank)
) ON first_row_id = row_id;
