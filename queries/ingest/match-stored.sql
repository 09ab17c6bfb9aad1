-- For staged lines of logs that were read before: passes over those that are stored, and removes the rows and
-- rejections that the same lines gave under other options. $unkept lists lines that now give no row, and no
-- read of these logs has a lower id than $first_read.
CREATE OR REPLACE TEMP TABLE offered AS
SELECT
  row_id::BIGINT AS row_id, read_id, log_id, line_offset::BIGINT AS line_offset, line_hash::UINTEGER AS line_hash,
  hash(options) AS options
FROM (
  SELECT row_id, read_id, line_offset, line_hash FROM staged_rows()
  UNION ALL BY NAME
  SELECT unnest(from_json($unkept, '[{"read_id": "DOUBLE", "line_offset": "DOUBLE", "line_hash": "DOUBLE"}]'), recursive := true)
)
JOIN reads USING (read_id);

-- A log and its copy can arrive together.
INSERT INTO already_stored
SELECT row_id FROM offered
WHERE row_id IS NOT NULL
QUALIFY row_id > min(row_id) OVER (PARTITION BY log_id, line_offset, line_hash, options);

CREATE OR REPLACE TEMP TABLE met AS
SELECT
  offered.row_id AS offered_row, stored.row_id AS stored_row, stored.read_id, url_key, ts,
  hash(reads.options) != offered.options AS new_options
FROM request_rows AS stored
JOIN reads USING (read_id)
JOIN offered USING (log_id, line_offset, line_hash)
-- A log that only begins with the same line keeps its rows.
WHERE (NOT new_options OR (offered.read_id, stored.read_id) IN (SELECT (read_id, earlier_id) FROM earlier_reads))
  AND stored.read_id >= $first_read;

INSERT INTO already_stored SELECT offered_row FROM met WHERE NOT new_options AND offered_row IS NOT NULL;
INSERT INTO successors SELECT offered_row, true FROM met WHERE new_options AND offered_row IS NOT NULL;
INSERT INTO touched SELECT url_key, ts FROM met WHERE new_options;
DELETE FROM request_rows WHERE row_id IN (SELECT stored_row FROM met WHERE new_options);
UPDATE reads SET replaced = true WHERE read_id IN (SELECT read_id FROM met WHERE new_options);

DELETE FROM rejected_lines AS rejected
USING reads, offered
WHERE reads.read_id = rejected.read_id AND offered.log_id = reads.log_id
  AND offered.line_offset = rejected.line_offset AND offered.line_hash = rejected.line_hash;
