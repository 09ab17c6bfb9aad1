-- The visits from $first_new_visit on that count.
SELECT count(*) AS visits FROM visit_rows WHERE row_id >= $first_new_visit AND NOT duplicate AND NOT shadowed;
