-- What a DuckDB user would write by hand to get Googlebot's requests out of an ALB log.
CREATE TABLE hits AS
SELECT
  ts, split_part(client, ':', 1) AS ip, before + during + after AS seconds, status, target_status, bytes,
  split_part(request, ' ', 1) AS method, split_part(request, ' ', 2) AS url, user_agent, id
FROM read_csv(
  $file, delim = ' ', quote = '"', escape = '"', header = false, auto_detect = false,
  columns = {
    kind: 'VARCHAR', ts: 'TIMESTAMP', balancer: 'VARCHAR', client: 'VARCHAR', target: 'VARCHAR', before: 'DOUBLE',
    during: 'DOUBLE', after: 'DOUBLE', status: 'INTEGER', target_status: 'VARCHAR', received: 'VARCHAR',
    bytes: 'BIGINT', request: 'VARCHAR', user_agent: 'VARCHAR', cipher: 'VARCHAR', tls: 'VARCHAR',
    target_group: 'VARCHAR', id: 'VARCHAR', domain: 'VARCHAR', certificate: 'VARCHAR', rule: 'VARCHAR',
    created: 'VARCHAR', actions: 'VARCHAR', redirect: 'VARCHAR', reason: 'VARCHAR', targets: 'VARCHAR',
    statuses: 'VARCHAR', class: 'VARCHAR', class_reason: 'VARCHAR', connection: 'VARCHAR'
  }
)
WHERE user_agent LIKE '%Googlebot%';
