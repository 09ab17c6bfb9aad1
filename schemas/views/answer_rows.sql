-- `scoped_rows` with the selected answer and file type.
CREATE OR REPLACE VIEW answer_rows AS
SELECT scoped_rows.*
FROM scoped_rows
-- Choosing the kinds first lets the scan skip the other rows.
JOIN (
  FROM scoped_kinds WHERE is_selected_answer(kind_answer, file_type) OR (size_limit IS NOT NULL AND is_selected_answer('good', file_type))
) USING (kind_id)
WHERE is_selected_answer(answer_at(kind_answer, size_limit, bytes), file_type);
