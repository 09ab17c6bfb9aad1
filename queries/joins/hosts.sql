-- Which hosts does a joined file list, and are there logs for them?
SELECT host, count(*) AS urls, has_logs(host) AS has_logs
FROM query_table('kept_' || $view)
GROUP BY host
ORDER BY urls DESC, host;
