CREATE OR REPLACE VIEW requests AS
SELECT
  ts, source, layer, host, ip, verification, crawler, user_agent, referer, method, scheme, path, query, protocol,
  status, timeout, bytes, duration_ms, content_type, location, cache_status, origin_status, edge_action,
  outcome, response, file_type, googlebot_type, answer
FROM labelled_rows
WHERE NOT duplicate;

COMMENT ON VIEW requests IS 'Every stored request that names a crawler, verified or not.';
COMMENT ON COLUMN requests.ts IS 'When the request was logged, in UTC, to the millisecond.';
COMMENT ON COLUMN requests.source IS 'The name of the log source.';
COMMENT ON COLUMN requests.layer IS 'Where the log was written: cdn, balancer or origin.';
COMMENT ON COLUMN requests.host IS 'The host name, in lower case and without a port.';
COMMENT ON COLUMN requests.ip IS 'The client address in canonical form.';
COMMENT ON COLUMN requests.verification IS 'verified, spoofed (outside the published ranges) or unknown (the address cannot be judged).';
COMMENT ON COLUMN requests.crawler IS 'The name in the crawler catalogue, such as Googlebot Smartphone.';
COMMENT ON COLUMN requests.user_agent IS 'The User-Agent header.';
COMMENT ON COLUMN requests.referer IS 'The Referer header.';
COMMENT ON COLUMN requests.method IS 'The HTTP method.';
COMMENT ON COLUMN requests.scheme IS 'http or https.';
COMMENT ON COLUMN requests.path IS 'The path as sent, with its percent-encoding.';
COMMENT ON COLUMN requests.query IS 'The query string, without the question mark.';
COMMENT ON COLUMN requests.protocol IS 'The HTTP version.';
COMMENT ON COLUMN requests.status IS 'The HTTP status; NULL when none was sent.';
COMMENT ON COLUMN requests.timeout IS 'True when the crawler got no complete answer. False for a delivered 504.';
COMMENT ON COLUMN requests.bytes IS 'The response size as logged, usually compressed.';
COMMENT ON COLUMN requests.duration_ms IS 'The total response time in whole milliseconds.';
COMMENT ON COLUMN requests.content_type IS 'The Content-Type of the response.';
COMMENT ON COLUMN requests.location IS 'The target of a redirect.';
COMMENT ON COLUMN requests.cache_status IS 'What the cache did, in the words of the log.';
COMMENT ON COLUMN requests.origin_status IS 'The status that the origin gave the CDN or proxy.';
COMMENT ON COLUMN requests.edge_action IS 'What a firewall or bot defence did.';
COMMENT ON COLUMN requests.outcome IS 'success, redirect, not-modified, client-error, or a failure: rate-limited, server-error, timeout.';
COMMENT ON COLUMN requests.response IS 'The Crawl Stats response label, such as Not found (404).';
COMMENT ON COLUMN requests.file_type IS 'The Crawl Stats file type, such as HTML.';
COMMENT ON COLUMN requests.googlebot_type IS 'The Crawl Stats Googlebot type, such as Smartphone or Page resource load.';
COMMENT ON COLUMN requests.answer IS 'What the response means to Google: good, redirect, gone (a 4xx), refused (401, 403, 407 or a firewall), declined (421), or a failure: rate-limited, server-error, timeout.';
