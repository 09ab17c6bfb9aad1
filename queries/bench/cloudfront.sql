-- What a DuckDB user would write by hand to get Googlebot's requests out of a folder of CloudFront logs.
CREATE TABLE hits AS
SELECT
  column00 + column01 AS ts, column03 AS bytes, column04 AS ip, column05 AS method, column07 AS path, column08 AS status,
  column09 AS referer, url_decode(column10) AS user_agent, column11 AS query, column13 AS result, column14 AS id,
  column15 AS host, column18 AS seconds, column29 AS content_type
FROM read_csv($file || '/*.gz', delim = '\t', quote = '', skip = 2, header = false)
WHERE column10 LIKE '%Googlebot%';
