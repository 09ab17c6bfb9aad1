-- What do the public views and tables and their columns mean? Only those have a comment.
WITH public AS (
  SELECT view_oid AS table_oid, comment AS about FROM duckdb_views() WHERE NOT internal
  UNION ALL
  SELECT table_oid, comment FROM duckdb_tables()
)
SELECT table_name AS view, about, column_name AS name, data_type AS type, comment AS meaning
FROM public
JOIN duckdb_columns() USING (table_oid)
WHERE about IS NOT NULL
ORDER BY table_name, column_index;
