-- Has DuckDB use so many threads.
SET threads = $threads;
