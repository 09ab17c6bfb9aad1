-- By slots, a source's lines that name a crawler: those that were stored, those of Google's among them that name no
-- host, and those that were rejected. `last` is the last stored one, and `first` the first rejected one.
SELECT
  id, epoch_ms(slot) AS time, sum(stored) AS stored, sum(hostless) AS hostless, sum(rejected) AS rejected,
  epoch_ms(max(last)) AS last, epoch_ms(min(first)) AS first
FROM (
  SELECT source, slot, requests AS stored, if(counted AND host IS NULL, requests, 0) AS hostless, last_request AS last
  FROM slot_counts JOIN hosted_kinds USING (kind_id)
  WHERE is_asked(slot) AND first_request <= getvariable('judged_at')
  UNION ALL BY NAME
  SELECT source, slot_of(ts) AS slot, 1 AS rejected, ts AS first
  FROM rejected_lines JOIN reads USING (read_id)
  WHERE is_asked(ts) AND ts <= getvariable('judged_at')
)
JOIN asks USING (source)
WHERE slot >= epoch_ms("from")
GROUP BY id, slot
ORDER BY id, slot;
