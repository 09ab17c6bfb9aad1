-- What a DuckDB user would write by hand to get Googlebot's requests out of an nginx log with a duration.
CREATE TABLE hits AS
SELECT
  ip, strptime(day || zone, '[%d/%b/%Y:%H:%M:%S%z]') AS ts, split_part(request, ' ', 1) AS method,
  split_part(request, ' ', 2) AS url, status, bytes, referer, user_agent, seconds
FROM read_csv(
  $file, delim = ' ', quote = '"', escape = '"', header = false, auto_detect = false,
  columns = {
    ip: 'VARCHAR', ident: 'VARCHAR', login: 'VARCHAR', day: 'VARCHAR', zone: 'VARCHAR', request: 'VARCHAR',
    status: 'INTEGER', bytes: 'BIGINT', referer: 'VARCHAR', user_agent: 'VARCHAR', chain: 'VARCHAR', seconds: 'DOUBLE'
  }
)
WHERE user_agent LIKE '%Googlebot%';
