-- Writes the selected days of a table, each as $target/day=YYYY-MM-DD/0.partial.
COPY (SELECT * EXCLUDE (moment), moment::DATE AS day FROM query_table('dated_' || $view) WHERE is_selected_time(moment))
TO $target (
  FORMAT parquet, COMPRESSION zstd, ROW_GROUP_SIZE 50000,
  PARTITION_BY (day), FILENAME_PATTERN '{i}', FILE_EXTENSION 'partial', OVERWRITE_OR_IGNORE
);
