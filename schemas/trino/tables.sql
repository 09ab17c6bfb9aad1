-- The files of `crawlwatch export` as tables in a Hive catalogue. Put the export's location in place of the s3:// URL.
-- Run this file again after each export, so that Trino learns of the days that came and went.

CREATE TABLE IF NOT EXISTS requests (
  ts timestamp, source varchar, layer varchar, host varchar, ip varchar, verification varchar, crawler varchar,
  user_agent varchar, referer varchar, method varchar, scheme varchar, path varchar, query varchar, protocol varchar,
  status integer, timeout boolean, bytes bigint, duration_ms integer, content_type varchar, location varchar,
  cache_status varchar, origin_status integer, edge_action varchar, outcome varchar, response varchar,
  file_type varchar, googlebot_type varchar, day date
)
WITH (format = 'PARQUET', partitioned_by = ARRAY['day'], external_location = 's3://example-export/requests');

CREATE TABLE IF NOT EXISTS crawl (
  ts timestamp, source varchar, layer varchar, host varchar, ip varchar, verification varchar, crawler varchar,
  user_agent varchar, referer varchar, method varchar, scheme varchar, path varchar, query varchar, protocol varchar,
  status integer, timeout boolean, bytes bigint, duration_ms integer, content_type varchar, location varchar,
  cache_status varchar, origin_status integer, edge_action varchar, outcome varchar, response varchar,
  file_type varchar, googlebot_type varchar, url varchar, purpose varchar, day date
)
WITH (format = 'PARQUET', partitioned_by = ARRAY['day'], external_location = 's3://example-export/crawl');

CREATE TABLE IF NOT EXISTS covered_days (host varchar, day date)
WITH (format = 'PARQUET', partitioned_by = ARRAY['day'], external_location = 's3://example-export/covered_days');

CALL system.sync_partition_metadata(current_schema, 'requests', 'FULL');
CALL system.sync_partition_metadata(current_schema, 'crawl', 'FULL');
CALL system.sync_partition_metadata(current_schema, 'covered_days', 'FULL');
