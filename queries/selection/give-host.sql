-- Gives $host to the requests that have none, on this connection, by hiding the table from which all rows take theirs.
SET VARIABLE given_host = $host::VARCHAR;
CREATE OR REPLACE TEMP VIEW kinds AS
SELECT * REPLACE (coalesce(host, getvariable('given_host')::VARCHAR) AS host)
FROM query_table('"' || replace(current_database(), '"', '""') || '".main.kinds');
