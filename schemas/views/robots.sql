-- What the joined robots.txt says of each URL.
CREATE OR REPLACE VIEW robots AS
FROM query_table(kept_or('robots', 'no_robots'));

COMMENT ON VIEW robots IS 'What --robots, or the configured robots.txt, says of each URL. Empty in other DuckDB clients.';
COMMENT ON COLUMN robots.host IS 'The host name.';
COMMENT ON COLUMN robots.url IS 'The path and query.';
COMMENT ON COLUMN robots.crawler IS 'The crawler that the answer is for.';
COMMENT ON COLUMN robots.allowed IS 'Whether that crawler may fetch the URL.';
COMMENT ON COLUMN robots.rule IS 'The deciding rule; NULL when none matches.';
COMMENT ON COLUMN robots.line IS 'The line number of that rule.';
