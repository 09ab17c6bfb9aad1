-- `labelled_kinds`, worked out once if the scope keeps it. Binding its labels takes longer than running most queries.
CREATE OR REPLACE VIEW scoped_kinds AS
FROM query_table(kept_or('scoped_kinds', 'labelled_kinds'));
