CREATE OR REPLACE VIEW rejected AS
SELECT source, name AS file, line_offset, reason, line, ts FROM rejected_lines JOIN reads USING (read_id);

COMMENT ON VIEW rejected IS 'Lines that name a crawler and could not be parsed.';
COMMENT ON COLUMN rejected.source IS 'The name of the log source.';
COMMENT ON COLUMN rejected.file IS 'The file, object or archive member.';
COMMENT ON COLUMN rejected.line_offset IS 'Where the line starts, in decompressed bytes.';
COMMENT ON COLUMN rejected.reason IS 'Why it could not be parsed.';
COMMENT ON COLUMN rejected.line IS 'The line, without any part that may be a visitor''s.';
COMMENT ON COLUMN rejected.ts IS 'The time in the line, or else that of the nearest request before it, in UTC.';
