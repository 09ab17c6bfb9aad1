-- What a DuckDB user would write by hand to get Googlebot's requests out of an ALB log.
CREATE TABLE hits AS
SELECT
  column01 AS ts, split_part(column03, ':', 1) AS ip, column05 + column06 + column07 AS seconds, column08 AS status,
  column09 AS origin_status, column11 AS bytes, split_part(column12, ' ', 1) AS method, split_part(column12, ' ', 2) AS url,
  column13 AS user_agent, column17 AS id
FROM read_csv($file, delim = ' ', quote = '"', escape = '"', header = false)
WHERE column13 LIKE '%Googlebot%';
