-- Cuts one batch of Cloudflare's Logpush NDJSON down to crawler rows in Parquet, for `crawlwatch ingest`. Put your own
-- locations in place of the s3:// URLs, and a new folder for each batch.

-- Whole lines, so that the ownership challenge and damaged lines cannot stop the query.
CREATE TABLE IF NOT EXISTS cloudflare_lines (line varchar)
WITH (format = 'TEXTFILE', external_location = 's3://example-logs/cloudflare');

-- Each record stays whole in the column `log`, which ingest unwraps: every job has its own fields, and a column could
-- not tell a missing one from an empty one.
CREATE TABLE cloudflare_cut
WITH (format = 'PARQUET', external_location = 's3://example-cut/cloudflare/batch-1') AS
WITH marked AS (
  SELECT
    line,
    json_extract_scalar(line, '$.EdgeStartTimestamp') AS time,
    -- To keep other crawlers too, add their names to the pattern, as in google|bingbot.
    regexp_like(line, '"ClientRequestUserAgent": ?"(?:[^"\\]|\\.)*?(?i:google)') AS is_crawler
  FROM cloudflare_lines
  -- Narrow this to the batch's files, as in s3://example-logs/cloudflare/20261102/%.
  WHERE "$path" LIKE 's3://example-logs/cloudflare/%'
),
-- Of the visitors' records, about one a minute stays, with nothing but its time. It shows that the logs went on while
-- Google was away. A time is ISO text, or a number that starts with the epoch's seconds.
kept AS (
  SELECT bool_or(is_crawler) AS is_crawler, max(line) AS line, max(time) AS time
  FROM marked
  WHERE is_crawler OR regexp_like(time, '^[\d:.TZ+-]+$')
  GROUP BY if(is_crawler, CAST(uuid() AS varchar), substr(time, 1, if(strpos(time, 'T') > 0, 16, 8)))
)
-- Such a record's agent holds the word that ingest searches for, so it is seen in a file of any order. It keeps its keys,
-- without their values, because ingest learns from a file's first records which fields the job logs.
SELECT
  if(
    is_crawler,
    line,
    '{' || array_join(regexp_extract_all(line, '[{,] ?("[A-Z]\w*":)', 1) || '', '"",')
      || '"EdgeStartTimestamp":"' || time || '","ClientIP":"0.0.0.0","ClientRequestURI":"/","EdgeResponseStatus":200,'
      || '"ClientRequestUserAgent":"not-google","ClientRequestSource":"eyeball"}'
  ) AS log
FROM kept;

-- The table is external, so its file stays.
DROP TABLE cloudflare_cut;
