-- `labelled_kinds` with the selected labels, worked out once if the scope keeps it. Binding its labels takes longer than
-- running most queries.
CREATE OR REPLACE VIEW scoped_kinds AS
FROM query_table(kept_or('scoped_kinds', 'labelled_kinds'))
WHERE (getvariable('selected_response') IS NULL OR response = getvariable('selected_response')::VARCHAR)
  AND (getvariable('selected_googlebot_type') IS NULL
    OR coalesce(googlebot_type, 'Unknown') = getvariable('selected_googlebot_type')::VARCHAR)
  AND (getvariable('selected_status') IS NULL OR status = getvariable('selected_status')::INTEGER)
  AND (getvariable('selected_outcome') IS NULL OR if(getvariable('selected_outcome')::VARCHAR = 'failure', is_failure, is_error(outcome)))
  AND (getvariable('selected_is_robots') IS NULL OR is_robots = getvariable('selected_is_robots')::BOOLEAN);
