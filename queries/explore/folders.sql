-- The folders in one folder. An empty name stands for the URLs that lie directly in it.
SELECT
  if(starts_with(url, '/'), regexp_extract(url[length($parent) + 1:], '^[^/?]*/'), '') AS name,
  count(*) AS urls, sum(requests) AS requests, sum(errors) AS errors, max(last_crawl) AS last_crawl,
  sum(total_ms) / nullif(sum(timed), 0) AS avg_response_ms, sum(visits) AS visits,
  bool_or(regexp_matches(url[length($parent) + 1:], '^[^/?]*/[^/?]*/')) AS has_folders,
  count(*) OVER () AS overall_rows
FROM chosen
GROUP BY name
ORDER BY requests DESC, name;
