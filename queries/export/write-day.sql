-- Writes one large day as the file $target, which spares sorting its rows into partitions. A dictionary of URLs would be
-- built only to be given up.
COPY (SELECT * EXCLUDE (moment) FROM query_table('dated_' || $view) WHERE is_selected_time(moment))
TO $target (
  FORMAT parquet, COMPRESSION zstd, COMPRESSION_LEVEL 1, ROW_GROUP_SIZE 50000, DICTIONARY_SIZE_LIMIT 2000,
  PRESERVE_ORDER false
);
