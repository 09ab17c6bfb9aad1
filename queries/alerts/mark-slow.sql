-- Marks, as the signal `slow`, the good answers from $from until $until that took $limit milliseconds or more.
INSERT INTO alert_marks
SELECT host_id, 'slow', time, url_key, status, is_googlebot, NULL, true
FROM alert_rows
WHERE host_id = $host_id AND ts >= epoch_ms($from::BIGINT) AND ts < epoch_ms($until::BIGINT)
  AND is_good_kind AND duration_ms >= $limit;
