-- Which of a migration's old URLs has Googlebot revisited, and what did it get? Takes the old URLs as --sitemap.
--
-- Note: Give the day of the move as --from, so that earlier visits do not count.
-- Needs: location
-- Joins: sitemap
WITH old AS (
  SELECT
    *,
    CASE
      WHEN state = 'no logs for this host' THEN state
      WHEN last_crawl IS NULL THEN 'not revisited'
      WHEN last_failed THEN 'failing'
      WHEN last_status IN (301, 308) THEN 'moved permanently'
      WHEN last_status >= 400 THEN 'gone or refused'
      WHEN last_status >= 300 AND last_status <> 304 THEN 'moved temporarily'
      ELSE 'not redirected'
    END AS result
  FROM sitemap_states()
)
SELECT
  old.host, old.url, result, old.last_status, old.last_location AS location, target.last_status AS target_status,
  old.requests, old.last_crawl
FROM old
LEFT JOIN googlebot_urls() AS target
  ON target.host IS NOT DISTINCT FROM redirect_host(old.host, old.last_location)
  AND target.url = redirect_url(old.url, old.last_location)
ORDER BY
  list_position(
    ['failing', 'gone or refused', 'moved temporarily', 'not redirected', 'not revisited', 'moved permanently'], result
  ),
  old.requests DESC, old.host, old.url;
