CREATE OR REPLACE VIEW search_console AS
SELECT DISTINCT ON (property, day) property, day, requests, bytes, avg_response_ms
FROM (SELECT property, first_day, last_day, unnest(days, recursive := true) FROM search_console_exports)
ORDER BY property, day, last_day DESC, first_day;

COMMENT ON VIEW search_console IS 'The days of the imported Search Console exports. Where two overlap, the newer one counts.';
COMMENT ON COLUMN search_console.property IS 'The Search Console property, such as example.com.';
COMMENT ON COLUMN search_console.day IS 'The day, as Search Console dates it.';
COMMENT ON COLUMN search_console.requests IS 'Total crawl requests, over all hosts of the property.';
COMMENT ON COLUMN search_console.bytes IS 'Total download size.';
COMMENT ON COLUMN search_console.avg_response_ms IS 'Average response time in milliseconds; NULL on a day without requests.';
