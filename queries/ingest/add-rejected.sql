-- Keeps the lines that could not be parsed, each once. Those that were rejected under other options are replaced.
CREATE OR REPLACE TEMP TABLE met_rejected AS
SELECT
  stored.rowid AS stored_row, staged.read_id, line_offset, line_hash,
  earlier.options != reads.options AS new_options
FROM staged_rejected() AS staged
JOIN reads USING (read_id)
JOIN rejected_lines AS stored USING (line_offset, line_hash)
JOIN reads AS earlier ON earlier.read_id = stored.read_id AND earlier.log_id = reads.log_id
WHERE $may_be_stored
  AND (NOT new_options OR (staged.read_id, stored.read_id) IN (SELECT (read_id, earlier_id) FROM earlier_reads));

DELETE FROM rejected_lines WHERE rowid IN (SELECT stored_row FROM met_rejected WHERE new_options);

INSERT INTO rejected_lines BY NAME
WITH
-- A read that was resumed has its earlier lines only as coverage.
covered AS (
  SELECT earlier_reads.read_id, max(ended) AS ended
  FROM earlier_reads
  JOIN log_spans ON log_spans.read_id = earlier_id
  GROUP BY ALL
)
SELECT DISTINCT ON (log_id, options, line_offset, line_hash)
  read_id, line_offset, line_hash, reason, line, false AS is_raw,
  coalesce(epoch_ms(nullif(time, -1)::BIGINT), CASE WHEN is_resumed = 1 THEN ended END) AS ts
FROM staged_rejected()
JOIN reads USING (read_id)
LEFT JOIN covered USING (read_id)
ANTI JOIN (FROM met_rejected WHERE NOT new_options) USING (read_id, line_offset, line_hash)
ORDER BY read_id, line_offset;
