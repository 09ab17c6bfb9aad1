-- The minutes in which there can be a copy: where two logs of a source overlap within the $stretches that were just
-- read, and where rows were removed or changed. Nearly always there are none, and nothing more has to be read.
CREATE OR REPLACE TEMP TABLE crowded AS
WITH stretches AS (
  SELECT epoch_ms(span[1]) AS started, epoch_ms(span[2]) AS ended FROM unnest(from_json($stretches, '[["BIGINT"]]')) AS list(span)
),
spans AS (
  FROM (
    SELECT source, started, ended FROM log_spans
    UNION ALL
    SELECT source, started, ended FROM rewrites JOIN reads USING (read_id)
  )
  WHERE ended >= epoch_ms($started) AND started <= epoch_ms($ended)
),
steps AS (
  SELECT source, started AS time, 1 AS logs, 0 AS stretches FROM spans
  UNION ALL SELECT source, ended + INTERVAL 1 MILLISECOND, -1, 0 FROM spans
  UNION ALL SELECT source, started, 0, 1 FROM stretches, (SELECT DISTINCT source FROM spans)
  UNION ALL SELECT source, ended + INTERVAL 1 MILLISECOND, 0, -1 FROM stretches, (SELECT DISTINCT source FROM spans)
),
overlapping AS (
  SELECT time AS started, lead(time) OVER in_order AS ended
  FROM (SELECT source, time, sum(logs) AS logs, sum(stretches) AS stretches FROM steps GROUP BY ALL)
  WINDOW in_order AS (PARTITION BY source ORDER BY time)
  QUALIFY sum(logs) OVER in_order > 1 AND sum(stretches) OVER in_order > 0
)
SELECT unnest(generate_series(epoch_ms(started) // 60000, epoch_ms(ended) // 60000)) AS minute
FROM (FROM overlapping UNION ALL FROM emptied)
UNION
SELECT epoch_ms(ts) // 60000 FROM touched;

SELECT min(minute) * 60000 AS started, max(minute) * 60000 + 59999 AS ended FROM crowded;
