-- Which files were last sent to Googlebot with more bytes than it reads? Media and sitemaps have other limits, and
-- Search reads nothing of an archive or a program.
WITH oversize AS (
  SELECT
    host, url, content AS file_type, ok_bytes AS bytes,
    CASE WHEN is_robots THEN 500 * 1024 WHEN content = 'PDF' THEN 64 * 1024 * 1024 ELSE 2 * 1024 * 1024 END AS limit_bytes,
    requests, last_crawl, NULL AS since
  FROM notable_urls()
  WHERE content NOT IN ('Image', 'Video', 'Audio', 'Font') AND last_type NOT IN ('Image', 'Video')
    AND last_outcome NOT IN ('redirect', 'client-error')
    AND NOT (content IN ('Other XML', 'Syndication') OR regexp_matches(path, '/feeds?(/|$)') OR (content <> 'PDF' AND contains(lower(path), 'sitemap')))
    AND NOT regexp_matches(path, '(?i)\.(zip|t?gz|bz2|xz|zst|7z|rar|tar|jar|gem|whl|deb|rpm|apk|dmg|pkg|iso|exe|msi|bin|wasm)$')
    AND ok_bytes > limit_bytes
)
SELECT
  * EXCLUDE (since),
  count(*) OVER by_host AS overall_urls,
  sum(visits) OVER by_host AS overall_visits
FROM visits_at_stake('oversize')
WINDOW by_host AS (PARTITION BY host)
QUALIFY is_shown(row_number() OVER (by_host ORDER BY coalesce(visits, 0) DESC, bytes / limit_bytes DESC, url))
ORDER BY host, coalesce(visits, 0) DESC, bytes / limit_bytes DESC, url;
