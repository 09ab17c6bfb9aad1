-- `slot_counts` with the selected answer and file type.
CREATE OR REPLACE VIEW answer_counts AS
SELECT slot_counts.*
FROM slot_counts
JOIN scoped_kinds USING (kind_id)
WHERE is_selected_answer(answer_at(kind_answer, size_limit, size_reached), file_type);
