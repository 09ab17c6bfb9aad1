-- tables.sql for Athena, which defines tables in Hive's dialect. This file has not been run on Athena.
-- Partition projection finds new days by itself; start its range at your first day.

CREATE EXTERNAL TABLE IF NOT EXISTS requests (
  ts timestamp, source string, layer string, host string, ip string, verification string, crawler string,
  user_agent string, referer string, method string, scheme string, path string, query string, protocol string,
  status int, timeout boolean, bytes bigint, duration_ms int, content_type string, location string,
  cache_status string, origin_status int, edge_action string, outcome string, response string,
  file_type string, googlebot_type string, answer string
)
PARTITIONED BY (day date) STORED AS PARQUET LOCATION 's3://example-export/requests/'
TBLPROPERTIES (
  'projection.enabled' = 'true', 'projection.day.type' = 'date', 'projection.day.format' = 'yyyy-MM-dd',
  'projection.day.range' = '2020-01-01,NOW'
);

CREATE EXTERNAL TABLE IF NOT EXISTS crawl (
  ts timestamp, source string, layer string, host string, ip string, verification string, crawler string,
  user_agent string, referer string, method string, scheme string, path string, query string, protocol string,
  status int, timeout boolean, bytes bigint, duration_ms int, content_type string, location string,
  cache_status string, origin_status int, edge_action string, outcome string, response string,
  file_type string, googlebot_type string, url string, purpose string, answer string
)
PARTITIONED BY (day date) STORED AS PARQUET LOCATION 's3://example-export/crawl/'
TBLPROPERTIES (
  'projection.enabled' = 'true', 'projection.day.type' = 'date', 'projection.day.format' = 'yyyy-MM-dd',
  'projection.day.range' = '2020-01-01,NOW'
);

CREATE EXTERNAL TABLE IF NOT EXISTS covered_days (host string)
PARTITIONED BY (day date) STORED AS PARQUET LOCATION 's3://example-export/covered_days/'
TBLPROPERTIES (
  'projection.enabled' = 'true', 'projection.day.type' = 'date', 'projection.day.format' = 'yyyy-MM-dd',
  'projection.day.range' = '2020-01-01,NOW'
);

CREATE EXTERNAL TABLE IF NOT EXISTS visits (
  hour timestamp, source string, host string, path string, channel string, status int, visits bigint
)
PARTITIONED BY (day date) STORED AS PARQUET LOCATION 's3://example-export/visits/'
TBLPROPERTIES (
  'projection.enabled' = 'true', 'projection.day.type' = 'date', 'projection.day.format' = 'yyyy-MM-dd',
  'projection.day.range' = '2020-01-01,NOW'
);

CREATE EXTERNAL TABLE IF NOT EXISTS other_crawlers (
  host string, crawler string, operator string, purpose string, is_ai boolean, is_by_claim boolean, answer string,
  requests bigint, bytes bigint
)
PARTITIONED BY (day date) STORED AS PARQUET LOCATION 's3://example-export/other_crawlers/'
TBLPROPERTIES (
  'projection.enabled' = 'true', 'projection.day.type' = 'date', 'projection.day.format' = 'yyyy-MM-dd',
  'projection.day.range' = '2020-01-01,NOW'
);

CREATE EXTERNAL TABLE IF NOT EXISTS episodes (
  id string, rule string, host string, severity string, state string, risks array<string>, started timestamp,
  ended timestamp, requests bigint, urls bigint, peak_share double, visits bigint, section string, audience string,
  cause string, headline string, summary string, action string, examples array<string>
)
PARTITIONED BY (day date) STORED AS PARQUET LOCATION 's3://example-export/episodes/'
TBLPROPERTIES (
  'projection.enabled' = 'true', 'projection.day.type' = 'date', 'projection.day.format' = 'yyyy-MM-dd',
  'projection.day.range' = '2020-01-01,NOW'
);

-- In place of the first statement of cut-cloudfront.sql and cut-cloudflare.sql.
CREATE EXTERNAL TABLE IF NOT EXISTS cloudfront_lines (line string)
STORED AS TEXTFILE LOCATION 's3://example-logs/cloudfront/';

CREATE EXTERNAL TABLE IF NOT EXISTS cloudflare_lines (line string)
STORED AS TEXTFILE LOCATION 's3://example-logs/cloudflare/';
