-- What the database holds, in one row.
SELECT count(*) AS requests, min(ts) AS first, max(ts) AS last FROM request_rows WHERE NOT duplicate;
