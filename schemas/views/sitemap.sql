-- The URLs that the joined sitemaps list.
CREATE OR REPLACE VIEW sitemap AS
FROM query_table(kept_or('sitemap', 'no_sitemap'));

COMMENT ON VIEW sitemap IS 'The URLs of --sitemap, or of the configured sitemaps. Empty in other DuckDB clients.';
COMMENT ON COLUMN sitemap.host IS 'The host name.';
COMMENT ON COLUMN sitemap.url IS 'The path and query.';
COMMENT ON COLUMN sitemap.lastmod IS 'When the sitemap says that it last changed, in UTC.';
COMMENT ON COLUMN sitemap.file IS 'The sitemap that lists it.';
