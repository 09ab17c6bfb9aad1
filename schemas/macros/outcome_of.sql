-- What a status says.
CREATE OR REPLACE MACRO outcome_of(status, timeout) AS
CASE
  WHEN timeout THEN 'timeout'
  WHEN status < 300 THEN 'success'
  WHEN status = 304 THEN 'not-modified'
  WHEN status < 400 THEN 'redirect'
  WHEN status = 429 THEN 'rate-limited'
  WHEN status < 500 THEN 'client-error'
  ELSE 'server-error'
END;
