-- `slot_counts` for the selected times, URLs and crawlers. Join the kinds to select the host.
CREATE OR REPLACE VIEW selected_counts AS
FROM slot_counts WHERE NOT (filters_urls() OR selects_crawlers()) AND is_selected_time(slot)
UNION ALL
SELECT * EXCLUDE (ts, row_id, line_hash, url)
FROM slot_rows
WHERE (filters_urls() OR selects_crawlers()) AND is_selected_time(ts) AND is_selected_url(url);
