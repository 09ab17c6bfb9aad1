-- Each UTC day of a view, with a fingerprint that changes when any value in any of its rows does.
SELECT ts::DATE AS day, count(*) AS rows, sum(hash(hash(*COLUMNS(*))))::VARCHAR AS fingerprint
FROM query_table($view)
GROUP BY ALL
ORDER BY day;
