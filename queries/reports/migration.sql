-- Which of a migration's old URLs lead where they should? The worst come first. Takes --redirect-map, or the old URLs
-- alone as --sitemap.
--
-- Note: Give the day of the move as --from, so that earlier visits do not count.
-- Needs: location
-- Joins: redirect_map|sitemap
-- Visits: at stake
-- With: migration-summary migration-progress
-- Keeps: verdicts
-- Shows: host url verdict visits last_status final_url final_status new_url
SELECT
  host, url, result, last_status, location, target_status, requests, last_crawl,
  verdict, visits, new_url, final_url, final_status, hops
FROM verdicts()
ORDER BY
  -- A list of old URLs alone keeps the order that it has always had.
  CASE WHEN NOT EXISTS (FROM redirect_map) THEN list_position(
    ['failing', 'gone or refused', 'moved temporarily', 'not redirected', 'not revisited', 'moved permanently'], result
  ) END,
  place, coalesce(visits, 0) DESC, requests DESC, host, url;
