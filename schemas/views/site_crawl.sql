-- The URLs of the joined site crawls.
CREATE OR REPLACE VIEW site_crawl AS
FROM query_table(kept_or('site_crawl', 'no_site_crawl'));

COMMENT ON VIEW site_crawl IS 'The URLs of --site-crawl, one row each. Empty in other DuckDB clients.';
COMMENT ON COLUMN site_crawl.host IS 'The host name.';
COMMENT ON COLUMN site_crawl.url IS 'The path and query.';
COMMENT ON COLUMN site_crawl.status IS 'The status that the site crawler got; 0 when it was blocked or got no answer.';
COMMENT ON COLUMN site_crawl.is_html IS 'Whether its content type is HTML.';
COMMENT ON COLUMN site_crawl.indexable IS 'Whether it can be indexed. An image can.';
COMMENT ON COLUMN site_crawl.reason IS 'Why not, such as noindex, Canonicalised, Redirected, Client Error or Blocked by robots.txt.';
COMMENT ON COLUMN site_crawl.canonical IS 'The URL that it declares as canonical.';
COMMENT ON COLUMN site_crawl.depth IS 'The fewest clicks from where the site crawl began.';
COMMENT ON COLUMN site_crawl.inlinks IS 'The internal links to it.';
COMMENT ON COLUMN site_crawl.scheme IS 'http or https. A URL that was crawled under both has two rows.';
