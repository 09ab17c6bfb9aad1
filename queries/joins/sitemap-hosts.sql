-- Which hosts does the sitemap list, and are there logs for them?
SELECT host, count(*) AS urls, EXISTS (FROM hosted_kinds AS kinds WHERE kinds.host IS NOT DISTINCT FROM sitemap.host) AS has_logs
FROM sitemap
GROUP BY host
ORDER BY urls DESC, host;
