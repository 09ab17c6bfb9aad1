CREATE OR REPLACE VIEW search_console_shares AS
SELECT property, first_day, last_day, unnest(shares, recursive := true) FROM search_console_exports;

COMMENT ON VIEW search_console_shares IS 'The four breakdowns of each imported export, for all of its days together.';
COMMENT ON COLUMN search_console_shares.property IS 'The Search Console property.';
COMMENT ON COLUMN search_console_shares.first_day IS 'The first day of the export.';
COMMENT ON COLUMN search_console_shares.last_day IS 'The last day of the export.';
COMMENT ON COLUMN search_console_shares.breakdown IS 'response, file_type, purpose or googlebot_type.';
COMMENT ON COLUMN search_console_shares.label IS 'The label in English where it was recognised, or else as exported.';
COMMENT ON COLUMN search_console_shares.share IS 'The share of all requests, from 0 to 1.';
