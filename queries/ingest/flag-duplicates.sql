-- Flags all but the first delivery of each request between $started and $ended, and gives the number of changes.
CREATE OR REPLACE TEMP TABLE flipped AS
WITH near AS NOT MATERIALIZED (
  SELECT row_id, request_key, date_trunc('second', ts) AS second, url_key, ts, duplicate
  FROM request_rows
  WHERE request_key IS NOT NULL AND ts BETWEEN epoch_ms($started - 1000) AND epoch_ms($ended + 1000)
),
repeated AS (
  SELECT request_key, second, min(row_id) AS first_row
  FROM near
  WHERE ts BETWEEN date_trunc('second', epoch_ms($started)) AND date_trunc('second', epoch_ms($ended)) + INTERVAL 999 MILLISECOND
  GROUP BY ALL
  HAVING count(*) > 1 OR bool_or(duplicate)
)
SELECT row_id, url_key, ts
FROM near
JOIN repeated USING (request_key, second)
WHERE duplicate != (row_id > first_row);

INSERT INTO touched SELECT url_key, ts FROM flipped;
UPDATE request_rows SET duplicate = NOT duplicate WHERE row_id IN (SELECT row_id FROM flipped);
