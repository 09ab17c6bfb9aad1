-- Which files were last sent to Googlebot with more bytes than it reads? Images, videos and sitemaps have other limits.
SELECT
  host, url, content AS file_type, ok_bytes AS bytes,
  CASE WHEN is_robots THEN 500 * 1024 WHEN content = 'PDF' THEN 64 * 1024 * 1024 ELSE 2 * 1024 * 1024 END AS limit_bytes,
  requests, last_crawl,
  count(*) OVER (PARTITION BY host) AS overall_urls
FROM googlebot_urls()
WHERE (is_robots OR content IN ('HTML', 'JavaScript', 'CSS', 'JSON', 'PDF'))
  AND last_type NOT IN ('Image', 'Video')
  AND last_outcome NOT IN ('redirect', 'client-error')
  AND NOT (content = 'HTML' AND contains(lower(path), 'sitemap'))
  AND ok_bytes > limit_bytes
QUALIFY is_shown(row_number() OVER (PARTITION BY host ORDER BY ok_bytes / limit_bytes DESC, url))
ORDER BY host, ok_bytes / limit_bytes DESC, url;
