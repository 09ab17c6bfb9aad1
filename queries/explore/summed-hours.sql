-- request-hours.sql from the summaries, for a list that is chosen by nothing that they lack.
SELECT epoch_ms(slot) // 3600000 * 3600000 AS hour, sum(requests) AS requests
FROM selected_counts
JOIN scoped_kinds USING (kind_id)
WHERE counted AND is_selected_host(host)
GROUP BY hour
ORDER BY hour DESC;
