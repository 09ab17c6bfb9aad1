-- What do the documented views and their columns mean?
SELECT view_name AS view, views.comment AS about, column_name AS name, data_type AS type, columns.comment AS meaning
FROM duckdb_views() AS views
JOIN duckdb_columns() AS columns ON table_oid = view_oid
WHERE views.comment IS NOT NULL AND NOT views.internal
ORDER BY view_name, column_index;
