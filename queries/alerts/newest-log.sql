-- The end of the newest log, and the start of the oldest, in epoch milliseconds.
SELECT epoch_ms(min(started)) AS oldest, epoch_ms(max(ended)) AS newest, coalesce(list(DISTINCT source), []) AS sources
FROM log_spans;
