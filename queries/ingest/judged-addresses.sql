-- Each address that claimed to be a crawler, and when it got each verdict.
SELECT ip, crawler_class, verdict, epoch_ms(min(ts))::DOUBLE AS earliest, epoch_ms(max(ts))::DOUBLE AS latest
FROM request_rows
JOIN kinds USING (kind_id)
WHERE verdict != 0
GROUP BY ALL;
