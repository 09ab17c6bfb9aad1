-- What a DuckDB user would write by hand to get Googlebot's requests out of a folder of CloudFront logs. Letting DuckDB
-- detect the columns, which it does for each file, takes a hundred times as long.
CREATE TABLE hits AS
SELECT
  day + clock AS ts, ip, method, host, path, query, status, bytes, seconds, referer, url_decode(agent) AS user_agent,
  result, id, content_type
FROM read_csv(
  $file || '/*.gz', delim = '\t', quote = '', escape = '', skip = 2, header = false, auto_detect = false,
  columns = {
    day: 'DATE', clock: 'TIME', edge: 'VARCHAR', bytes: 'BIGINT', ip: 'VARCHAR', method: 'VARCHAR',
    distribution: 'VARCHAR', path: 'VARCHAR', status: 'INTEGER', referer: 'VARCHAR', agent: 'VARCHAR', query: 'VARCHAR',
    cookie: 'VARCHAR', result: 'VARCHAR', id: 'VARCHAR', host: 'VARCHAR', scheme: 'VARCHAR', received: 'VARCHAR',
    seconds: 'DOUBLE', chain: 'VARCHAR', tls: 'VARCHAR', cipher: 'VARCHAR', response: 'VARCHAR', protocol: 'VARCHAR',
    fle: 'VARCHAR', fle_fields: 'VARCHAR', port: 'VARCHAR', first_byte: 'VARCHAR', detail: 'VARCHAR',
    content_type: 'VARCHAR', length: 'VARCHAR', range_start: 'VARCHAR', range_end: 'VARCHAR'
  }
)
WHERE agent LIKE '%Googlebot%';
