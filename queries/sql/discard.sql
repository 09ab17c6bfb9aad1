-- Runs the user's statement and keeps none of its rows. SQL cannot bind a statement, so it is put in as text.
EXPLAIN ANALYZE
$statement
