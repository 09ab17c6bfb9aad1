-- What `selected_counts` reads when the summaries cannot serve the scope.
CREATE OR REPLACE VIEW selected_slot_rows AS
SELECT * EXCLUDE (ts, row_id, line_hash, url) FROM slot_rows WHERE is_selected_time(ts) AND is_selected_url(url);
