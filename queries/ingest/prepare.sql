-- The working tables of one ingest, and the next free row id.

-- Staged rows whose lines are stored already.
CREATE OR REPLACE TEMP TABLE already_stored (row_id BIGINT);

-- For each read of a log that was read before, the earlier reads of that log.
CREATE OR REPLACE TEMP TABLE earlier_reads (read_id INTEGER, earlier_id INTEGER);

-- The counts of the open transaction, which take the place of earlier ones when it ends.
CREATE OR REPLACE TEMP TABLE new_visitor_counts AS FROM visitor_counts LIMIT 0;

-- New rows that took the place of old ones, and so are no new requests.
CREATE OR REPLACE TEMP TABLE successors (row_id BIGINT, new_options BOOLEAN);

-- Stored rows that were removed or changed since the last settling.
CREATE OR REPLACE TEMP TABLE touched (url_key BIGINT, ts TIMESTAMP);

CREATE OR REPLACE TEMP TABLE ingest_start AS SELECT coalesce(max(row_id), 0) + 1 AS row_id FROM request_rows;
FROM ingest_start;
