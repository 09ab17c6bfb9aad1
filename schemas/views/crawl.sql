CREATE OR REPLACE VIEW crawl AS
SELECT
  ts, source, layer, host, ip, verification, crawler, user_agent, referer, method, scheme, path, query, protocol,
  status, timeout, bytes, duration_ms, content_type, location, cache_status, origin_status, edge_action,
  outcome, response, file_type, googlebot_type, url, purpose, answer
FROM crawl_rows_with_purpose;

COMMENT ON VIEW crawl IS 'The verified requests of Google crawlers, each counted once.';
COMMENT ON COLUMN crawl.ts IS 'When the request was logged, in UTC, to the millisecond.';
COMMENT ON COLUMN crawl.source IS 'The name of the log source.';
COMMENT ON COLUMN crawl.layer IS 'Where the log was written: cdn, balancer or origin.';
COMMENT ON COLUMN crawl.host IS 'The host name, in lower case and without a port.';
COMMENT ON COLUMN crawl.ip IS 'The client address in canonical form.';
COMMENT ON COLUMN crawl.verification IS 'Always verified.';
COMMENT ON COLUMN crawl.crawler IS 'The name in the crawler catalogue, such as Googlebot Smartphone.';
COMMENT ON COLUMN crawl.user_agent IS 'The User-Agent header.';
COMMENT ON COLUMN crawl.referer IS 'The Referer header.';
COMMENT ON COLUMN crawl.method IS 'The HTTP method.';
COMMENT ON COLUMN crawl.scheme IS 'http or https.';
COMMENT ON COLUMN crawl.path IS 'The path as sent, with its percent-encoding.';
COMMENT ON COLUMN crawl.query IS 'The query string, without the question mark.';
COMMENT ON COLUMN crawl.protocol IS 'The HTTP version.';
COMMENT ON COLUMN crawl.status IS 'The HTTP status; NULL when none was sent.';
COMMENT ON COLUMN crawl.timeout IS 'True when the crawler got no complete answer. False for a delivered 504.';
COMMENT ON COLUMN crawl.bytes IS 'The response size as logged, usually compressed.';
COMMENT ON COLUMN crawl.duration_ms IS 'The total response time in whole milliseconds.';
COMMENT ON COLUMN crawl.content_type IS 'The Content-Type of the response.';
COMMENT ON COLUMN crawl.location IS 'The target of a redirect.';
COMMENT ON COLUMN crawl.cache_status IS 'What the cache did, in the words of the log.';
COMMENT ON COLUMN crawl.origin_status IS 'The status that the origin gave the CDN or proxy.';
COMMENT ON COLUMN crawl.edge_action IS 'What a firewall or bot defence did.';
COMMENT ON COLUMN crawl.outcome IS 'success, redirect, not-modified, client-error, or a failure: rate-limited, server-error, timeout.';
COMMENT ON COLUMN crawl.response IS 'The Crawl Stats response label, such as Not found (404).';
COMMENT ON COLUMN crawl.file_type IS 'The Crawl Stats file type, such as HTML.';
COMMENT ON COLUMN crawl.googlebot_type IS 'The Crawl Stats Googlebot type, such as Smartphone or Page resource load.';
COMMENT ON COLUMN crawl.url IS 'The path and query.';
COMMENT ON COLUMN crawl.purpose IS 'Discovery for the earliest stored request of a URL, unless it got 304; otherwise Refresh.';
COMMENT ON COLUMN crawl.answer IS 'What the response means to Google: good, redirect, gone (a 4xx), refused (401, 403, 407 or a firewall), declined (421), or a failure: rate-limited, server-error, timeout.';
