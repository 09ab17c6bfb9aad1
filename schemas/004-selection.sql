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
WITH sums AS (
  SELECT
    day, kind_id, count(*) AS requests, sum(bytes) AS bytes, sum(duration_ms) AS total_ms,
    count(duration_ms) AS timed_requests, min(ts) AS first_request, max(ts) AS last_request
  FROM selected_rows
  GROUP BY day, kind_id
),
-- Counting first crawls apart takes half as long as giving every row its purpose.
firsts AS (
  SELECT day, kind_id, count(*) AS first_crawls, max(ts) AS last_first_crawl
  FROM selected_rows SEMI JOIN first_crawls USING (row_id)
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
UNION ALL BY NAME
SELECT host, day, 0 AS requests, 0 AS discoveries
FROM covered
WHERE day BETWEEN coalesce(getvariable('selected_from')::DATE, day) AND coalesce(getvariable('selected_to')::DATE, day);
