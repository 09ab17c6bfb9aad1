-- `slot_counts` with the selected answer, file type, crawlers and section. It has no section for unverified requests.
CREATE OR REPLACE VIEW narrowed_counts AS
SELECT slot_counts.*
FROM slot_counts
JOIN scoped_kinds USING (kind_id)
WHERE is_selected_answer(answer_at(kind_answer, size_limit, size_reached), file_type)
  AND (NOT selects_crawlers() OR list_contains(getvariable('selected_crawlers')::VARCHAR[], crawler))
  AND (getvariable('summed_section') IS NULL OR section = getvariable('summed_section')::VARCHAR)
UNION ALL BY NAME
FROM selected_slot_rows WHERE getvariable('summed_section') IS NOT NULL AND verdict <> 1;
