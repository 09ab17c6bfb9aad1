-- The rows between $started and $ended that are like one of another log, or were flagged as such, and their number.
CREATE OR REPLACE TEMP TABLE alike AS
WITH near AS NOT MATERIALIZED (
  SELECT *, hash(CASE WHEN request_key IS NULL THEN shape ELSE hash(request_key) END, epoch_ms(ts) // 1000) AS key
  FROM rows_to_compare(epoch_ms($started), epoch_ms($ended))
  WHERE epoch_ms(ts) // 60000 IN (SELECT minute FROM crowded)
)
FROM near
WHERE key IN (SELECT key FROM near GROUP BY key HAVING min(log) != max(log) OR bool_or(duplicate AND request_key IS NULL));

SELECT count(*) AS rows FROM alike;
