-- The rows of the joined redirect maps.
CREATE OR REPLACE VIEW redirect_map AS
FROM query_table(kept_or('redirect_map', 'no_redirect_map'));

COMMENT ON VIEW redirect_map IS 'The old URLs of --redirect-map, one row each. Empty in other DuckDB clients.';
COMMENT ON COLUMN redirect_map.host IS 'The old host name.';
COMMENT ON COLUMN redirect_map.url IS 'The old path and query.';
COMMENT ON COLUMN redirect_map.new_host IS 'The host that it should lead to; NULL when the map gives only a path.';
COMMENT ON COLUMN redirect_map.new_url IS 'The path and query that it should lead to; NULL when the map gives none.';
COMMENT ON COLUMN redirect_map.scheme IS 'The old scheme, if the map gives it.';
COMMENT ON COLUMN redirect_map.stays IS 'True when the new URL is the old one.';
