CREATE OR REPLACE VIEW urls AS
SELECT
  host,
  url,
  min(ts) AS first_crawl,
  max(ts) AS last_crawl,
  -- Within one timestamp the later line is the later answer.
  arg_max_null(status, epoch_ms(ts) * 1048576 + row_id % 1048576) AS last_status,
  count(*) AS requests
FROM crawl_rows
GROUP BY host, url;

COMMENT ON VIEW urls IS 'One row for each host and URL in crawl.';
COMMENT ON COLUMN urls.host IS 'The host name.';
COMMENT ON COLUMN urls.url IS 'The path and query.';
COMMENT ON COLUMN urls.first_crawl IS 'The earliest request, in UTC.';
COMMENT ON COLUMN urls.last_crawl IS 'The latest request, in UTC.';
COMMENT ON COLUMN urls.last_status IS 'The status of the latest request; NULL when none was sent.';
COMMENT ON COLUMN urls.requests IS 'The number of requests.';
