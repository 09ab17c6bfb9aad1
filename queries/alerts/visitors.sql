-- By steps, how many visitors' lines were looked at, and how many had the `status`, or a failure if that is 0. With
-- `only_bad`, the steps in which most had it.
SELECT
  id, epoch_ms(slot) // step * step AS time, sum(sampled) AS lines,
  sum(if(if(asks.status = 0, is_failing(outcome_of(visitor_counts.status, timeout)), visitor_counts.status = asks.status), sampled, 0)) AS bad
FROM visitor_counts
JOIN judged ON judged.host IS NOT DISTINCT FROM host_of(visitor_counts.host)
JOIN asked_days AS asks USING (host_id)
WHERE is_asked(slot) AND day = slot::DATE AND NOT duplicate AND slot <= getvariable('judged_at')
GROUP BY id, time, only_bad
HAVING NOT only_bad OR 2 * bad >= lines
ORDER BY id, time;
