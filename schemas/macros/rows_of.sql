-- The stored rows of the crawlers that the table `crawlers` names, with `counted` decided for each as ingest decides it
-- for Google's crawl: verified, no repeat, and not within two minutes of its requests in a layer further out. Where that
-- table says `is_by_claim`, the claim is enough.
CREATE OR REPLACE MACRO rows_of(crawlers) AS TABLE
WITH own_kinds AS MATERIALIZED (
  SELECT
    kind_id, hash(host, crawler) AS stream, layer_depth(layer) AS depth, kind_id IN (FROM crawl_kinds) AS is_crawl, is_by_claim
  FROM kinds
  JOIN query_table(crawlers) USING (crawler)
),
outer_slots AS (
  SELECT stream, depth, slot, first_request - INTERVAL 2 MINUTES AS started, last_request + INTERVAL 2 MINUTES AS ended
  FROM slot_counts
  JOIN (FROM own_kinds QUALIFY depth < max(depth) OVER (PARTITION BY stream)) USING (kind_id)
  WHERE NOT is_crawl AND (verdict = 1 OR is_by_claim)
),
shadows AS (
  SELECT
    stream AS shadowed_stream, inner_depth, slot + to_minutes(5 * step) AS shadowed_slot,
    min(started) FILTER (step = 0) AS started, max(ended) FILTER (step = 0) AS ended,
    max(ended) FILTER (step = 1) AS shadowed_until, min(started) FILTER (step = -1) AS shadowed_from
  FROM outer_slots, (VALUES (-1), (0), (1)) AS steps(step), (VALUES (1), (2)) AS depths(inner_depth)
  WHERE inner_depth > depth
  GROUP BY ALL
)
SELECT request_rows.* REPLACE (
  CASE WHEN is_crawl THEN counted
    ELSE NOT duplicate AND (verdict = 1 OR is_by_claim)
      AND (ts BETWEEN started AND ended OR ts <= shadowed_until OR ts >= shadowed_from) IS NOT true
  END AS counted
)
FROM request_rows
JOIN own_kinds USING (kind_id)
LEFT JOIN shadows ON shadowed_stream = stream AND inner_depth = depth AND shadowed_slot = slot_of(ts);
