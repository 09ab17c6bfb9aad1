-- Cuts one batch of CloudFront's standard logs (tab-separated, in the default field order) down to crawler rows in
-- Parquet, for `crawlwatch ingest`. Put your own locations in place of the s3:// URLs, and a new folder for each batch.

-- Whole lines, so that headers, old files with fewer fields and damaged lines cannot stop the query.
CREATE TABLE IF NOT EXISTS cloudfront_lines (line varchar)
WITH (format = 'TEXTFILE', external_location = 's3://example-logs/cloudfront');

CREATE TABLE cloudfront_cut
WITH (format = 'PARQUET', external_location = 's3://example-cut/cloudfront/batch-1') AS
WITH marked AS (
  -- To keep other crawlers too, add their names to the pattern, as in google|bingbot.
  SELECT line, coalesce(regexp_like(split_part(line, chr(9), 11), '(?i)google'), false) AS is_crawler
  FROM cloudfront_lines
  -- Narrow this to the batch's files, as in s3://example-logs/cloudfront/E2ABC.2026-11-02-%.
  WHERE "$path" LIKE 's3://example-logs/cloudfront/%' AND regexp_like(line, '^\d{4}-\d\d-\d\d\t\d\d:\d\d:\d\d\t')
),
kept AS (
  -- Of the visitors' lines, one a minute stays, with nothing but its time. It shows that the logs went on while
  -- Google was away. Its agent holds the word that ingest searches for, so it is seen in a file of any order.
  SELECT max(
    if(is_crawler, line, substr(line, 1, 19) || replace(' - 0 0.0.0.0 GET - / 200 - not-google', ' ', chr(9)))
  ) AS line
  FROM marked
  GROUP BY if(is_crawler, CAST(uuid() AS varchar), substr(line, 1, 16))
)
SELECT
  f[1] AS date, f[2] AS time, f[4] AS sc_bytes, f[5] AS c_ip, f[6] AS cs_method, f[8] AS cs_uri_stem,
  f[9] AS sc_status, f[10] AS cs_referer, f[11] AS cs_user_agent, f[12] AS cs_uri_query, f[14] AS x_edge_result_type,
  f[15] AS x_edge_request_id, f[16] AS x_host_header, f[17] AS cs_protocol, f[19] AS time_taken,
  f[20] AS x_forwarded_for, f[23] AS x_edge_response_result_type, f[24] AS cs_protocol_version,
  f[29] AS x_edge_detailed_result_type, f[30] AS sc_content_type
FROM (SELECT split(line, chr(9)) || repeat('-', 30) AS f FROM kept);

-- The table is external, so its file stays.
DROP TABLE cloudfront_cut;
