-- All of a host's requests, in steps from the time `origin`.
SELECT id, (epoch_ms(slot) - origin) // step AS position, sum(requests) AS requests
FROM judged_counts
JOIN asked_days USING (host_id)
WHERE is_asked(slot) AND day = slot::DATE AND counted AND slot >= epoch_ms("from") AND slot < epoch_ms(until)
GROUP BY ALL;
