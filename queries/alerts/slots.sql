-- One host's five-minute slots, in order.
SELECT time::DOUBLE AS time, requests, pages, googlebot, good, timed, median_ms AS medianMs
FROM alert_slots
WHERE host_id = $host_id
ORDER BY time;
