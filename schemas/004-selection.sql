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

CREATE VIEW selected_crawl AS
SELECT *, local_day(ts) AS day, segment_of(url) AS segment
FROM crawl_rows_with_purpose
WHERE is_selected_time(ts) AND is_selected_host(host) AND is_selected_url(url);
