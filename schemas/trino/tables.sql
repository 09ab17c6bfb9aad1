-- The files of `crawlwatch export` as tables in a Hive catalogue. Put the export's location in place of the s3:// URL.
-- Run this file again after each export, so that Trino learns of the days that came and went.

CREATE TABLE IF NOT EXISTS requests (
  ts timestamp, source varchar, layer varchar, host varchar, ip varchar, verification varchar, crawler varchar,
  user_agent varchar, referer varchar, method varchar, scheme varchar, path varchar, query varchar, protocol varchar,
  status integer, timeout boolean, bytes bigint, duration_ms integer, content_type varchar, location varchar,
  cache_status varchar, origin_status integer, edge_action varchar, outcome varchar, response varchar,
  file_type varchar, googlebot_type varchar, answer varchar, day date
)
WITH (format = 'PARQUET', partitioned_by = ARRAY['day'], external_location = 's3://example-export/requests');

CREATE TABLE IF NOT EXISTS crawl (
  ts timestamp, source varchar, layer varchar, host varchar, ip varchar, verification varchar, crawler varchar,
  user_agent varchar, referer varchar, method varchar, scheme varchar, path varchar, query varchar, protocol varchar,
  status integer, timeout boolean, bytes bigint, duration_ms integer, content_type varchar, location varchar,
  cache_status varchar, origin_status integer, edge_action varchar, outcome varchar, response varchar,
  file_type varchar, googlebot_type varchar, url varchar, purpose varchar, answer varchar, day date
)
WITH (format = 'PARQUET', partitioned_by = ARRAY['day'], external_location = 's3://example-export/crawl');

CREATE TABLE IF NOT EXISTS covered_days (host varchar, day date)
WITH (format = 'PARQUET', partitioned_by = ARRAY['day'], external_location = 's3://example-export/covered_days');

CREATE TABLE IF NOT EXISTS visits (
  hour timestamp, source varchar, host varchar, path varchar, channel varchar, status integer, visits bigint, day date
)
WITH (format = 'PARQUET', partitioned_by = ARRAY['day'], external_location = 's3://example-export/visits');

CREATE TABLE IF NOT EXISTS other_crawlers (
  host varchar, crawler varchar, operator varchar, purpose varchar, is_ai boolean, is_by_claim boolean, answer varchar,
  requests bigint, bytes bigint, day date
)
WITH (format = 'PARQUET', partitioned_by = ARRAY['day'], external_location = 's3://example-export/other_crawlers');

CREATE TABLE IF NOT EXISTS episodes (
  id varchar, rule varchar, host varchar, severity varchar, state varchar, risks array(varchar), started timestamp,
  ended timestamp, requests bigint, urls bigint, peak_share double, visits bigint, section varchar, audience varchar,
  cause varchar, headline varchar, summary varchar, action varchar, examples array(varchar), day date
)
WITH (format = 'PARQUET', partitioned_by = ARRAY['day'], external_location = 's3://example-export/episodes');

CALL system.sync_partition_metadata(current_schema, 'requests', 'FULL');
CALL system.sync_partition_metadata(current_schema, 'crawl', 'FULL');
CALL system.sync_partition_metadata(current_schema, 'covered_days', 'FULL');
CALL system.sync_partition_metadata(current_schema, 'visits', 'FULL');
CALL system.sync_partition_metadata(current_schema, 'other_crawlers', 'FULL');
CALL system.sync_partition_metadata(current_schema, 'episodes', 'FULL');
