-- `selected_rows` with `purpose`, whose join is paid for even by a query that does not ask for it.
CREATE OR REPLACE VIEW selected_crawl AS
SELECT selected_rows.*, purpose_of(first_row_id, status) AS purpose
FROM selected_rows
LEFT JOIN (SELECT first_row_id FROM scoped_states WHERE is_selected_rank(first_rank)) ON first_row_id = row_id;
