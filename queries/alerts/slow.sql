-- By slots, the good answers that took `milliseconds` or more.
SELECT id, epoch_ms(slot) AS time, count(*) AS slow, count_if(is_googlebot) AS googlebot
FROM judged_rows
JOIN asked_days USING (host_id)
WHERE is_asked(ts) AND day = ts::DATE AND counted AND is_good_kind AND total_ms >= milliseconds
GROUP BY 1, 2
ORDER BY 1, 2;
