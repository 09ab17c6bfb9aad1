-- The next free id of a visit.
SELECT coalesce(max(row_id), 0) + 1 AS row_id FROM visit_rows;
