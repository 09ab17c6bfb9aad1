-- The working tables of one ingest, and the next free row id.

-- Compress each row group as soon as it is full, while the scanning goes on.
SET write_buffer_row_group_count = 1;

-- Staged rows whose lines are stored already.
CREATE OR REPLACE TEMP TABLE already_stored (row_id BIGINT);

-- New rows that took the place of old ones, and so are no new requests.
CREATE OR REPLACE TEMP TABLE successors (row_id BIGINT, new_options BOOLEAN);

-- Stored rows that were removed or changed since the last settling.
CREATE OR REPLACE TEMP TABLE touched (url_key BIGINT, ts TIMESTAMP);

SELECT coalesce(max(row_id), 0) + 1 AS row_id FROM request_rows;
