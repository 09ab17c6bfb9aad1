-- The counted rows of the selected times and URLs, without labels. Join the kinds to select the host.
CREATE OR REPLACE VIEW period_rows AS
FROM filtered_rows WHERE counted AND is_selected_time(ts) AND is_selected_url(concat_ws('?', path, query));
