-- How many rows a list of requests has in each hour, the newest first. It tells in which hours a page of the list lies.
SELECT epoch_ms(ts) // 3600000 * 3600000 AS hour, count(*) AS requests
FROM (
$statement
)
GROUP BY hour
ORDER BY hour DESC;
