-- Each UTC day of a table, with a fingerprint that changes when any value in any of its rows does.
SELECT $view AS view, moment::DATE AS day, count(*) AS rows, sum(hash(hash(*COLUMNS(*))))::VARCHAR AS fingerprint
FROM query_table('dated_' || $view)
GROUP BY ALL
ORDER BY day;
