-- The keys between $started and $ended that two logs have, or that were flagged as a copy's. Gives the stretches of time
-- to compare them in, each with few enough rows to fit in memory.
CREATE OR REPLACE TEMP TABLE shared_keys AS
SELECT key, epoch_ms(min(ts)) // 60000 AS minute, count(*) AS rows
FROM rows_to_compare(epoch_ms($started), epoch_ms($ended))
WHERE epoch_ms(ts) // 60000 IN (SELECT minute FROM crowded)
GROUP BY key
HAVING min(log) != max(log) OR bool_or(duplicate AND request_key IS NULL);

SELECT min(minute) * 60000 AS started, max(minute) * 60000 + 59999 AS ended
FROM (SELECT minute, sum(sum(rows)) OVER (ORDER BY minute) // 200000 AS stretch FROM shared_keys GROUP BY minute)
GROUP BY stretch
ORDER BY started;
