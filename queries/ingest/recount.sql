-- Decides afresh which rows near $started to $ended belong in `crawl`. A request that passes a CDN and an origin is
-- logged by both, so a row is left out when its host has one from a layer further out within two minutes.
CREATE OR REPLACE TEMP TABLE flipped AS
WITH near AS NOT MATERIALIZED (
  SELECT
    row_id, url_key, ts, counted, host,
    verdict = 1 AND NOT duplicate AND kind_id IN (SELECT kind_id FROM crawl_kinds) AS qualifies,
    layer_depth(layer) AS depth,
    epoch_ms(ts) AS time,
    epoch_ms(ts) // 120000 AS slot
  FROM request_rows
  JOIN kinds USING (kind_id)
  WHERE ts BETWEEN epoch_ms($started - 250000) AND epoch_ms($ended + 250000)
),
outer_slots AS (
  SELECT host, depth, slot, min(time) AS earliest, max(time) AS latest FROM near WHERE qualifies AND depth < 2 GROUP BY ALL
),
-- Within a two-minute slot any outer row is near enough. Those of the slots before and after shadow a part of it.
shadows AS (
  SELECT
    host, inner_depth AS depth, slot + step AS slot,
    bool_or(step = 0) AS whole,
    max(latest + 120000) FILTER (step = 1) AS shadowed_until,
    min(earliest - 120000) FILTER (step = -1) AS shadowed_from
  FROM outer_slots, (VALUES (-1), (0), (1)) AS steps(step), (VALUES (1), (2)) AS depths(inner_depth)
  WHERE inner_depth > outer_slots.depth
  GROUP BY ALL
)
SELECT row_id, url_key, ts
FROM near
LEFT JOIN shadows USING (host, depth, slot)
WHERE time BETWEEN $started - 125000 AND $ended + 125000
  AND counted != (qualifies AND NOT coalesce(whole OR time <= shadowed_until OR time >= shadowed_from, false));

INSERT INTO touched SELECT url_key, ts FROM flipped WHERE row_id < $first_new_row;
UPDATE request_rows SET counted = NOT counted WHERE row_id IN (SELECT row_id FROM flipped);
