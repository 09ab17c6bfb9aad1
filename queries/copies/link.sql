-- Links the lines between $started and $ended that two logs have in common.
CREATE OR REPLACE TEMP TABLE alike AS
FROM rows_to_compare(epoch_ms($started), epoch_ms($ended))
WHERE key IN (SELECT key FROM shared_keys WHERE minute BETWEEN $started // 60000 AND $ended // 60000);

-- A log's lines with the same key and host are one node.
CREATE OR REPLACE TEMP TABLE nodes AS
SELECT
  *,
  -- Linking each log only to the first few that have a request keeps a hundred copies from making 5,000 pairs.
  dense_rank() OVER (PARTITION BY key ORDER BY log) <= 8 AS is_hub,
  -- Any two replicas share the requests to a URL that is asked for every second or two.
  CASE WHEN ts - lag(ts) OVER (PARTITION BY log, shape, host ORDER BY ts) < INTERVAL 3 SECOND THEN 0.1 ELSE 1 END AS weight
FROM (
  SELECT
    key, log, host, is_visit, min(row_id) * 2 + is_visit::INTEGER AS node, min(row_id) AS row_id, count(*) AS lines,
    max(row_id) - min(row_id) > count(*) AS is_scattered,
    min(shape) AS shape, min(ts) AS ts, min(line_offset) AS line_offset, min(line_hash) AS line_hash,
    min(duration_ms) AS duration_ms, min(ip) FILTER (verdict = 1 AND NOT looks_masked(ip)) AS whole_ip
  FROM alike
  GROUP BY key, log, host, is_visit
);

CREATE OR REPLACE TEMP TABLE links AS
SELECT
  one.log AS earlier, other.log AS later, one.node AS earlier_node, other.node AS later_node, one.is_visit,
  least(one.lines, other.lines) AS lines, least(one.weight, other.weight) AS weight,
  one.line_hash = other.line_hash AS is_identical, coalesce(one.whole_ip != other.whole_ip, false) AS has_other_client,
  (other.line_offset < one.line_offset) = (other.row_id > one.row_id) AS has_moved_up,
  CASE
    WHEN one.is_scattered AND one.lines > other.lines THEN one.node
    WHEN other.is_scattered AND other.lines > one.lines THEN other.node
  END AS fuller_node,
  -- A copy in another format may have lost the milliseconds or the duration, but cannot have other ones.
  coalesce(one.duration_ms = other.duration_ms, true)
    AND (one.ts = other.ts OR epoch_ms(one.ts) % 1000 = 0 OR epoch_ms(other.ts) % 1000 = 0) AS agrees
FROM (FROM nodes WHERE is_hub) AS one
JOIN nodes AS other USING (key)
WHERE one.log < other.log AND coalesce(one.host = other.host, true);
