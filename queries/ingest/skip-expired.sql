-- Passes over the lines from before the day $cut in logs that were read before, whose rows keepDays has dropped.
INSERT INTO already_stored
SELECT row_id::BIGINT FROM staged_rows()
WHERE time < epoch_ms($cut::DATE::TIMESTAMP) AND read_id IN (SELECT unnest(from_json($read_ids, '["INTEGER"]')));
