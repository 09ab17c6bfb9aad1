-- By slots, one source's claims to be Google on a host: those from a proxy's address, and those that were verified.
SELECT id, epoch_ms(slot) AS time, sum(if(verdict = 0, requests, 0)) AS bad, sum(if(verdict = 1, requests, 0)) AS usable
FROM judged_counts
JOIN asks USING (host_id, source)
WHERE is_asked(slot) AND slot >= epoch_ms("from")
GROUP BY id, slot
ORDER BY id, slot;
