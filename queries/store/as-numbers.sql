-- A query's columns as doubles, with 0 for NULL.
SELECT coalesce(COLUMNS(*)::DOUBLE, 0) FROM ($statement);
