-- Writes the days from $first to $last of a view, each as $folder/day=YYYY-MM-DD/0.partial.
COPY (
  SELECT *, ts::DATE AS day
  FROM query_table($view)
  WHERE ts >= $first::DATE::TIMESTAMP AND ts < ($last::DATE + 1)::TIMESTAMP
) TO $folder (
  FORMAT parquet, COMPRESSION zstd, ROW_GROUP_SIZE 50000,
  PARTITION_BY (day), FILENAME_PATTERN '{i}', FILE_EXTENSION 'partial', OVERWRITE_OR_IGNORE
);
