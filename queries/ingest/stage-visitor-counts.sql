-- Holds counts back until the transaction's logs have been read to their ends.
INSERT INTO new_visitor_counts BY NAME
SELECT
  read_id, line_offset, source, nullif(host, '') AS host, epoch_ms(slot::BIGINT) AS slot, nullif(status, -1) AS status,
  timeout, sampled, estimated, false AS duplicate
FROM staged_visitor_counts()
JOIN reads USING (read_id);
