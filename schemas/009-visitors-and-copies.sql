ALTER TABLE reads ADD COLUMN marks VARCHAR;                  -- see src/ingest/marks.ts; NULL if read before format 9
ALTER TABLE reads ADD COLUMN counted_to BIGINT DEFAULT 0;    -- visitor_counts has the log's lines up to here

ALTER TABLE rejected_lines ADD COLUMN ts TIMESTAMP;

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
