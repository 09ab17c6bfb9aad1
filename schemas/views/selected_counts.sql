-- `slot_counts` for the selected times, URLs and crawlers. Join the kinds to select the host.
CREATE OR REPLACE VIEW selected_counts AS
FROM query_table(if(filters_rows() OR selects_crawlers(), 'selected_slot_rows', 'slot_counts')) WHERE is_selected_time(slot);
