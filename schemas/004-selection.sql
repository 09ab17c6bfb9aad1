-- What reports read. Session variables narrow it (see queries/selection/); with none set, it is the whole crawl.
-- DuckDB replaces getvariable() with a constant before it plans a query, so an unset filter costs nothing.

-- The day of a time in the selected zone. Converting each row with ICU is slow, so `day_starts` lists when each day
-- after `day_zero` begins. A local day is at most one off the UTC day, so two look-ups settle it.
CREATE MACRO local_day(ts) AS
CASE
  WHEN getvariable('day_starts') IS NULL THEN ts::DATE
  WHEN ts < getvariable('day_starts')[ts::DATE - getvariable('day_zero')::DATE] THEN ts::DATE - 1
  WHEN ts >= getvariable('day_starts')[ts::DATE - getvariable('day_zero')::DATE + 1] THEN ts::DATE + 1
  ELSE ts::DATE
END;

-- The first configured segment that a URL matches. Trying a list of patterns would compile each anew for every row, so
-- there is one pattern, whose Nth branch also takes N characters of a line added to the URL.
CREATE MACRO segment_of(url) AS
(getvariable('segment_names')::VARCHAR[])[
  length(split_part(
    regexp_extract(
      url || chr(10) || repeat('.', len(getvariable('segment_names')::VARCHAR[])),
      getvariable('segment_pattern')::VARCHAR
    ),
    chr(10),
    2
  ))
]::VARCHAR;

CREATE MACRO is_selected_host(host) AS
getvariable('selected_host') IS NULL OR host = getvariable('selected_host')::VARCHAR;

CREATE MACRO is_selected_url(url) AS
(getvariable('selected_path') IS NULL OR regexp_matches(url, getvariable('selected_path')::VARCHAR))
AND (getvariable('selected_segment') IS NULL OR segment_of(url) = getvariable('selected_segment')::VARCHAR);

CREATE MACRO is_selected_time(ts) AS
(getvariable('selected_since') IS NULL OR ts >= getvariable('selected_since')::TIMESTAMP)
AND (getvariable('selected_until') IS NULL OR ts < getvariable('selected_until')::TIMESTAMP);

CREATE MACRO days_between(started, ended) AS
generate_series(local_day(started), local_day(ended), INTERVAL 1 DAY)::DATE[];

-- A 4xx or a failure.
CREATE MACRO is_error(outcome) AS outcome NOT IN ('success', 'not-modified', 'redirect');

-- What an answer says about its URL: the status, with 200 for "not modified" and 0 for a timeout.
CREATE MACRO answer_of(status, timeout) AS CASE WHEN timeout THEN 0 WHEN status = 304 THEN 200 ELSE status END;

-- The selected URLs' requests from before the period too, for questions about what has changed.
CREATE MACRO selected_history() AS TABLE
FROM crawl_rows
WHERE (getvariable('selected_until') IS NULL OR ts < getvariable('selected_until')::TIMESTAMP)
  AND is_selected_host(host) AND is_selected_url(url);

CREATE VIEW selected_crawl AS
SELECT *, local_day(ts) AS day, segment_of(url) AS segment
FROM crawl_rows_with_purpose
WHERE is_selected_time(ts) AND is_selected_host(host) AND is_selected_url(url);

-- The same without `purpose`, whose join is paid for even by a query that does not ask for it.
CREATE VIEW selected_rows AS
SELECT *, local_day(ts) AS day, segment_of(url) AS segment
FROM crawl_rows
WHERE is_selected_time(ts) AND is_selected_host(host) AND is_selected_url(url);

-- The selected crawl, summed by host, day and kind of request. Every day that a log covers also has one row without
-- labels or requests, so that a day without a crawl sums to 0 and a day without logs is absent.
CREATE VIEW crawl_days AS
-- It reads the bare table and adds the labels to the sums, which is far less work than labelling every row.
WITH chosen AS NOT MATERIALIZED (
  SELECT row_id, ts, local_day(ts) AS day, kind_id, bytes, duration_ms
  FROM request_rows
  WHERE counted AND is_selected_time(ts) AND is_selected_url(concat_ws('?', path, query))
),
sums AS (
  SELECT
    day, kind_id, count(*) AS requests, sum(bytes) AS bytes, sum(duration_ms) AS total_ms,
    count(duration_ms) AS timed_requests, min(ts) AS first_request, max(ts) AS last_request
  FROM chosen
  GROUP BY day, kind_id
),
-- Counting first crawls apart takes half as long as giving every row its purpose.
firsts AS (
  SELECT day, kind_id, count(*) AS first_crawls, max(ts) AS last_first_crawl
  FROM chosen SEMI JOIN first_crawls USING (row_id)
  GROUP BY day, kind_id
),
covered AS (
  SELECT DISTINCT host, unnest(days_between(started, ended)) AS day FROM coverage WHERE is_selected_host(host)
)
SELECT
  host, day, response, file_type, googlebot_type, outcome, is_robots, is_failure, requests,
  CASE WHEN status IS DISTINCT FROM 304 THEN coalesce(first_crawls, 0) ELSE 0 END AS discoveries,
  bytes, total_ms, timed_requests, first_request, last_request, last_first_crawl
FROM sums
LEFT JOIN firsts USING (day, kind_id)
JOIN labelled_kinds USING (kind_id)
WHERE is_selected_host(host)
UNION ALL BY NAME
SELECT host, day, 0 AS requests, 0 AS discoveries
FROM covered
WHERE day BETWEEN coalesce(getvariable('selected_from')::DATE, day) AND coalesce(getvariable('selected_to')::DATE, day);

-- The data dictionary. docs/sql.md repeats it, and a test keeps the two equal.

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

COMMENT ON VIEW urls IS 'One row for each host and URL in crawl.';
COMMENT ON COLUMN urls.host IS 'The host name.';
COMMENT ON COLUMN urls.url IS 'The path and query.';
COMMENT ON COLUMN urls.first_crawl IS 'The earliest request, in UTC.';
COMMENT ON COLUMN urls.last_crawl IS 'The latest request, in UTC.';
COMMENT ON COLUMN urls.last_status IS 'The status of the latest request; NULL when none was sent.';
COMMENT ON COLUMN urls.requests IS 'The number of requests.';

COMMENT ON VIEW rejected IS 'Lines that name a crawler and could not be parsed.';
COMMENT ON COLUMN rejected.source IS 'The name of the log source.';
COMMENT ON COLUMN rejected.file IS 'The file, object or archive member.';
COMMENT ON COLUMN rejected.line_offset IS 'Where the line starts, in decompressed bytes.';
COMMENT ON COLUMN rejected.reason IS 'Why it could not be parsed.';
COMMENT ON COLUMN rejected.line IS 'The line.';

COMMENT ON VIEW coverage IS 'The times that the logs cover, by source and host. Spans can overlap.';
COMMENT ON COLUMN coverage.source IS 'The name of the log source.';
COMMENT ON COLUMN coverage.host IS 'The host name.';
COMMENT ON COLUMN coverage.started IS 'The first line of the span, from any client, in UTC.';
COMMENT ON COLUMN coverage.ended IS 'The last line of the span, in UTC.';

COMMENT ON VIEW logs IS 'One row for each log that was read, under each name.';
COMMENT ON COLUMN logs.source IS 'The name of the log source.';
COMMENT ON COLUMN logs.file IS 'The file, object or archive member.';
COMMENT ON COLUMN logs.format IS 'The format that it was read as.';
COMMENT ON COLUMN logs.missing IS 'The columns of requests that it cannot fill.';
COMMENT ON COLUMN logs.sample_rate IS 'The share of requests that it holds, if declared as sampled.';
COMMENT ON COLUMN logs.bytes IS 'The decompressed length that was read.';
COMMENT ON COLUMN logs.read_at IS 'When it was read, in UTC.';
