-- The pages of the joined Performance exports.
CREATE OR REPLACE VIEW search_performance AS
FROM query_table(kept_or('search_performance', 'no_search_performance'));

COMMENT ON VIEW search_performance IS 'The pages of --search-performance, one row each. Empty in other DuckDB clients.';
COMMENT ON COLUMN search_performance.host IS 'The host name.';
COMMENT ON COLUMN search_performance.url IS 'The path and query.';
COMMENT ON COLUMN search_performance.clicks IS 'Clicks from Google Search in the period of the export.';
COMMENT ON COLUMN search_performance.impressions IS 'How often it was shown there.';
