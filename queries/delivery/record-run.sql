-- Notes a run. Only the newest $kept stay, and the last good one, from which the schedule knows what it missed.
INSERT INTO runs VALUES ($started::TIMESTAMP, $seconds, $added, $sent, $problem);
DELETE FROM runs
WHERE started < (SELECT started FROM runs ORDER BY started DESC LIMIT 1 OFFSET $kept - 1)
  AND started IS DISTINCT FROM (SELECT max(started) FROM runs WHERE problem IS NULL);
