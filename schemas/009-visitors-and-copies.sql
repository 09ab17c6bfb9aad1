ALTER TABLE reads ADD COLUMN marks VARCHAR;                  -- see src/ingest/marks.ts; NULL if read before format 9
ALTER TABLE reads ADD COLUMN counted_to BIGINT DEFAULT 0;    -- visitor_counts has the log's lines up to here
ALTER TABLE reads ADD COLUMN visits BOOLEAN DEFAULT false;   -- not among `options`, since it changes no crawler's row

ALTER TABLE rejected_lines ADD COLUMN ts TIMESTAMP;
ALTER TABLE rejected_lines ADD COLUMN is_raw BOOLEAN DEFAULT true;  -- stored before format 9, and not yet looked over

-- How visitors were answered, by five minutes. One read can have several rows for the same slot and answer.
CREATE TABLE visitor_counts (
  read_id INTEGER NOT NULL,
  line_offset BIGINT NOT NULL,     -- of the last line that was parsed for this row
  source VARCHAR NOT NULL,
  host VARCHAR,
  slot TIMESTAMP NOT NULL,
  status INTEGER,
  timeout BOOLEAN NOT NULL,
  sampled INTEGER NOT NULL,
  estimated INTEGER NOT NULL,
  duplicate BOOLEAN NOT NULL       -- a copy of this log has the slot too
);

-- What many visits have in common.
CREATE TABLE visit_kinds (
  kind_id INTEGER NOT NULL,
  source VARCHAR NOT NULL,
  layer VARCHAR NOT NULL,
  host VARCHAR,
  channel VARCHAR NOT NULL,
  status INTEGER
);

-- One row per visit, so that it can be known again. Nothing in it derives from the visitor, not even a hash of the line.
CREATE TABLE visit_rows (
  row_id BIGINT NOT NULL,
  read_id INTEGER NOT NULL,
  line_offset BIGINT NOT NULL,
  hour TIMESTAMP NOT NULL,
  second SMALLINT NOT NULL,        -- within the hour
  kind_id INTEGER NOT NULL,
  path VARCHAR NOT NULL,
  bytes BIGINT,
  request_key BIGINT,              -- a hash of the server's request id and the path
  duplicate BOOLEAN NOT NULL,      -- as in request_rows
  shadowed BOOLEAN NOT NULL        -- a layer further out logged the host's visits at that time
);

-- The rows that a file gave after it was edited in place. They are compared with its earlier ones like another log's.
CREATE TABLE rewrites (
  read_id INTEGER NOT NULL,
  edition INTEGER NOT NULL,        -- from 1
  is_visit BOOLEAN NOT NULL,
  first_row BIGINT NOT NULL,
  last_row BIGINT NOT NULL,
  started TIMESTAMP NOT NULL,
  ended TIMESTAMP NOT NULL
);

-- Pairs of logs that were found to repeat each other, so that a request which both have counts once. See log_edition().
CREATE TABLE copies (earlier BIGINT NOT NULL, later BIGINT NOT NULL);
