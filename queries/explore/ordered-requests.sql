FROM (
$statement
)
WHERE true
    AND ts >= epoch_ms($firstHour::BIGINT) AND ts < epoch_ms($lastHour::BIGINT) + INTERVAL 1 HOUR
ORDER BY $order NULLS LAST, COLUMNS(*);
