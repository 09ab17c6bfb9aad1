-- How much of a redirect map had Googlebot seen by each day: the old URLs, and the new ones? Takes --redirect-map.
-- Joins: redirect_map|sitemap
-- Keeps: verdicts
WITH old AS MATERIALIZED (
  FROM verdicts() WHERE verdict IS NOT NULL
),
firsts AS (
  SELECT host, local_day(first_revisit) AS day, 1 AS old_urls, 0 AS new_urls FROM old WHERE first_revisit IS NOT NULL
  UNION ALL
  SELECT host, local_day(new_first_crawl), 0, 1 FROM old WHERE new_first_crawl IS NOT NULL
),
maps AS (
  SELECT host, count(*) AS urls, nullif(count(*) FILTER (has_new_logs), 0) AS targets FROM old GROUP BY host
)
SELECT
  maps.host, day,
  sum(old_urls)::BIGINT AS newly_revisited,
  (sum(sum(old_urls)) OVER so_far)::BIGINT AS revisited,
  revisited / urls AS revisited_share,
  sum(sum(new_urls)) OVER so_far / targets AS new_crawled_share
FROM firsts
JOIN maps ON maps.host IS NOT DISTINCT FROM firsts.host
GROUP BY maps.host, day, urls, targets
WINDOW so_far AS (PARTITION BY maps.host ORDER BY day)
ORDER BY maps.host, day;
