-- Decides afresh which visits near $started to $ended count. One that passes a CDN and an origin is logged by both, so a
-- visit is left out when its host has one from a layer further out in the same minute, or in the one before or after.
UPDATE visit_rows SET shadowed = NOT shadowed
WHERE row_id IN (
  WITH near AS NOT MATERIALIZED (
    SELECT row_id, host, shadowed, layer_depth(layer) AS depth, epoch_ms(hour) // 60000 + second // 60 AS minute
    FROM visit_rows
    JOIN visit_kinds USING (kind_id)
    WHERE hour BETWEEN epoch_ms($started - 3900000) AND epoch_ms($ended + 300000)
  ),
  shadows AS (
    SELECT host, minute + step AS minute, min(depth) AS outermost
    FROM (SELECT DISTINCT host, minute, depth FROM near WHERE depth < 2), (VALUES (-1), (0), (1)) AS steps(step)
    GROUP BY ALL
  )
  SELECT row_id
  FROM near
  LEFT JOIN shadows ON shadows.host IS NOT DISTINCT FROM near.host AND shadows.minute = near.minute
  WHERE near.minute BETWEEN $started // 60000 - 1 AND $ended // 60000 + 1 AND shadowed != coalesce(outermost < depth, false)
);
