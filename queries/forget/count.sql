-- How many requests are stored.
SELECT count(*) AS requests FROM request_rows WHERE NOT duplicate;
