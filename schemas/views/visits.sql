CREATE OR REPLACE VIEW visits AS
SELECT hour, source, host_of(host) AS host, path, channel, status, count(*) AS visits
FROM visit_rows
JOIN visit_kinds USING (kind_id)
WHERE NOT duplicate AND NOT shadowed
GROUP BY ALL;

COMMENT ON VIEW visits IS 'Page views that landed from a search engine or an AI assistant. Empty without --visits.';
COMMENT ON COLUMN visits.hour IS 'The start of the hour, in UTC.';
COMMENT ON COLUMN visits.source IS 'The name of the log source.';
COMMENT ON COLUMN visits.host IS 'The host name.';
COMMENT ON COLUMN visits.path IS 'The path, without the query.';
COMMENT ON COLUMN visits.channel IS 'Where they came from, such as google, bing or chatgpt.';
COMMENT ON COLUMN visits.status IS 'The HTTP status that they got.';
COMMENT ON COLUMN visits.visits IS 'How many there were.';
