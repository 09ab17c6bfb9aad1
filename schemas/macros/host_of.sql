-- A stored host as the scope names it. --host is given to the logs that name none.
CREATE OR REPLACE MACRO host_of(host) AS coalesce(host, getvariable('given_host')::VARCHAR);
