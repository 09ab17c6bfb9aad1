-- Is the URL in the sitemap of each selected host that has one?
SELECT host, bool_or(is_it) AS listed, max(lastmod) FILTER (is_it) AS lastmod, min(file) FILTER (is_it) AS file
FROM (SELECT *, url = $url AS is_it FROM sitemap WHERE is_selected_host(host))
GROUP BY host
ORDER BY host;
