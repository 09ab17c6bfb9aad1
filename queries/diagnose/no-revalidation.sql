-- On a site that hardly ever answers 304, which pages does Googlebot download again and again at the same size?
WITH pages AS (
  SELECT
    host, url, ok_bytes, successes, not_modified,
    CASE
      WHEN coalesce(min_bytes, 0) = 0 THEN 0
      -- Headers and tokens move the size of an unchanged page a little.
      WHEN max_bytes <= min_bytes * 1.005 THEN greatest(successes - 1, 0)
      WHEN sizes <= least(8, successes / 2) THEN successes - sizes
      ELSE 0
    END AS refetches
  FROM googlebot_urls()
  WHERE content = 'HTML' AND NOT is_robots
),
overall AS (
  SELECT
    host,
    sum(refetches) AS overall_refetches,
    sum(refetches * ok_bytes) AS overall_bytes,
    sum(not_modified) / sum(successes + not_modified) AS overall_not_modified_share
  FROM pages
  GROUP BY host
  HAVING overall_not_modified_share < 0.01 AND overall_refetches >= greatest(200, 0.5 * sum(successes)) AND overall_bytes >= 5e6
)
SELECT
  pages.host, url, refetches, ok_bytes AS page_bytes, refetches * ok_bytes AS refetched_bytes, overall.* EXCLUDE (host)
FROM pages
JOIN overall ON overall.host IS NOT DISTINCT FROM pages.host
WHERE refetches > 0
QUALIFY is_shown(row_number() OVER (PARTITION BY pages.host ORDER BY refetched_bytes DESC, url))
ORDER BY pages.host, refetched_bytes DESC, url;
