-- One row for each old URL: its first that gives a new one, as on a server.
CREATE OR REPLACE TEMP TABLE map_rows AS FROM placed_rows;

CREATE OR REPLACE TEMP TABLE kept_redirect_map AS
SELECT host, url, new_host, new_url, scheme, stays
FROM map_rows
QUALIFY row_number() OVER (PARTITION BY host, url ORDER BY new_url IS NULL, stays, line) = 1;
