-- What is kept of Search Console's Crawl Stats exports, since Search Console forgets a day after 90.

-- An export has its breakdowns and hosts only for all of its days together, so it is kept whole, as one row.
CREATE TABLE search_console_exports (
  property VARCHAR NOT NULL,
  first_day DATE NOT NULL,
  last_day DATE NOT NULL,
  timezone VARCHAR NOT NULL,       -- the user's choice: an export does not say where its days begin
  days STRUCT(day DATE, requests BIGINT, bytes BIGINT, avg_response_ms DOUBLE)[] NOT NULL,
  shares STRUCT(breakdown VARCHAR, label VARCHAR, share DOUBLE)[] NOT NULL,
  hosts STRUCT(host VARCHAR, requests BIGINT, status VARCHAR)[] NOT NULL
);

CREATE VIEW search_console AS
SELECT DISTINCT ON (property, day) property, day, requests, bytes, avg_response_ms
FROM (SELECT property, first_day, last_day, unnest(days, recursive := true) FROM search_console_exports)
ORDER BY property, day, last_day DESC, first_day;

CREATE VIEW search_console_shares AS
SELECT property, first_day, last_day, unnest(shares, recursive := true) FROM search_console_exports;

COMMENT ON VIEW search_console IS 'The days of the imported Search Console exports. Where two overlap, the newer one counts.';
COMMENT ON COLUMN search_console.property IS 'The Search Console property, such as example.com.';
COMMENT ON COLUMN search_console.day IS 'The day, as Search Console dates it.';
COMMENT ON COLUMN search_console.requests IS 'Total crawl requests, over all hosts of the property.';
COMMENT ON COLUMN search_console.bytes IS 'Total download size.';
COMMENT ON COLUMN search_console.avg_response_ms IS 'Average response time in milliseconds; NULL on a day without requests.';

COMMENT ON VIEW search_console_shares IS 'The four breakdowns of each imported export, for all of its days together.';
COMMENT ON COLUMN search_console_shares.property IS 'The Search Console property.';
COMMENT ON COLUMN search_console_shares.first_day IS 'The first day of the export.';
COMMENT ON COLUMN search_console_shares.last_day IS 'The last day of the export.';
COMMENT ON COLUMN search_console_shares.breakdown IS 'response, file_type, purpose or googlebot_type.';
COMMENT ON COLUMN search_console_shares.label IS 'The label in English where it was recognised, or else as exported.';
COMMENT ON COLUMN search_console_shares.share IS 'The share of all requests, from 0 to 1.';
