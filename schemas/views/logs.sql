-- One row per log that was read, under each name.
CREATE OR REPLACE VIEW logs AS
SELECT source, name AS file, format, missing, (options ->> 'sampleRate')::DOUBLE AS sample_rate, length AS bytes, read_at
FROM reads
WHERE NOT replaced;

COMMENT ON VIEW logs IS 'One row for each log that was read, under each name.';
COMMENT ON COLUMN logs.source IS 'The name of the log source.';
COMMENT ON COLUMN logs.file IS 'The file, object or archive member.';
COMMENT ON COLUMN logs.format IS 'The format that it was read as.';
COMMENT ON COLUMN logs.missing IS 'The columns of requests that it cannot fill.';
COMMENT ON COLUMN logs.sample_rate IS 'The share of requests that it holds, if declared as sampled.';
COMMENT ON COLUMN logs.bytes IS 'The decompressed length that was read.';
COMMENT ON COLUMN logs.read_at IS 'When it was read, in UTC.';
