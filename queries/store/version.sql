-- What the file holds: whether it is ours, and whether it is empty enough to become ours.
SELECT
  count(*) FILTER (table_name = 'crawlwatch_migrations') > 0 AS is_ours,
  count(*) AS tables
FROM duckdb_tables()
WHERE database_name = current_database();
