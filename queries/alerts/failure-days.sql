-- Each day's requests by Googlebot, and how many of them failed.
SELECT id, epoch_ms(day::TIMESTAMP) AS time, sum(requests) AS requests, sum(if(is_failing(kind_answer), requests, 0)) AS failed
FROM day_counts
JOIN judged_kinds USING (kind_id)
JOIN asks USING (host_id)
WHERE counted AND is_indexing AND day >= epoch_ms("from")
GROUP BY ALL
ORDER BY id, time;
