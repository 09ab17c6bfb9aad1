-- Stops DuckDB's own threads, or starts them again. Without them, each query runs on the thread that asked for it.
SET external_threads = if($statement, current_setting('threads'), 1);
