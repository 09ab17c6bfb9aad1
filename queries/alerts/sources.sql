-- Which hosts does each source serve, and from when? A host counts once Google has verifiably crawled it. So does one
-- with $claims requests that could not be verified, if they came through a proxy, look like a crawl, or nothing in its
-- source ever verified.
WITH claims AS (
  SELECT
    source, host, min(layer) AS layer, min(first_request) FILTER (verdict = 1) AS first_verified, min(first_request) AS first_claim,
    sum(requests) FILTER (verdict <> 1) AS unverified, sum(requests) FILTER (verdict = 0) AS proxied, sum(requests) AS requests,
    -- Impostors seldom come back for robots.txt day after day.
    unverified >= 10 * $claims AND count(DISTINCT day) FILTER (is_robots) >= 3 AND first_verified IS NULL AS looks_crawled
  FROM day_counts
  JOIN hosted_kinds USING (kind_id)
  SEMI JOIN crawl_kinds USING (kind_id)
  GROUP BY source, host
),
served AS (
  SELECT source, host, layer, coalesce(first_verified, first_claim) AS first, first_verified, requests, looks_crawled
  FROM claims
  QUALIFY first_verified IS NOT NULL OR proxied >= $claims OR looks_crawled
    OR (unverified >= $claims AND count(first_verified) OVER (PARTITION BY source) = 0)
  UNION ALL
  SELECT source, host, NULL, min(started), NULL, 0, false FROM log_spans WHERE host IS NOT NULL GROUP BY source, host
)
SELECT
  source, host, min(layer) AS layer, coalesce(epoch_ms(min(first)), 0) AS first, epoch_ms(min(first_verified)) AS firstVerified,
  coalesce(sum(requests), 0) AS requests, coalesce(bool_or(looks_crawled), false) AS looksCrawled
FROM (SELECT DISTINCT source FROM log_spans)
LEFT JOIN served USING (source)
GROUP BY source, host
ORDER BY host, source;
