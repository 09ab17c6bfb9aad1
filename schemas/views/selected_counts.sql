-- `slot_counts` for the selected times, URLs, answers and crawlers. Join the kinds to select the host.
CREATE OR REPLACE VIEW selected_counts AS
FROM query_table(CASE
  WHEN filters_urls() AND getvariable('summed_section') IS NULL THEN 'selected_slot_rows'
  WHEN selects_crawlers() AND getvariable('summed_crawlers') IS NULL THEN 'selected_slot_rows'
  WHEN getvariable('selected_splits_slots') IS NOT NULL THEN 'selected_slot_rows'
  WHEN filters_rows() OR selects_crawlers() THEN 'narrowed_counts'
  ELSE 'slot_counts'
END)
WHERE getvariable('selected_splits_slots') IS NOT NULL OR is_selected_time(slot);
