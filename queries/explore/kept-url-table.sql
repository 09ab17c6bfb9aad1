FROM read_parquet($file);
