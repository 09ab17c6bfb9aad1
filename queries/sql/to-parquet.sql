-- Writes the rows of the user's statement to a Parquet file. SQL cannot bind a statement, so it is put in as text.
COPY (FROM (
$statement
)) TO $file (FORMAT parquet, COMPRESSION zstd, USE_TMP_FILE false);
