-- The same where a host may have segments of its own. Their names and patterns start with that host and a space.
CREATE OR REPLACE MACRO segment_on(host, url) AS
CASE WHEN list_contains(getvariable('segment_hosts')::VARCHAR[], host)
  THEN segment_in(
    host || ' ' || url, getvariable('segment_own_names')::VARCHAR[], getvariable('segment_own_pattern')::VARCHAR
  )[length(host) + 2:]
  ELSE segment_of(url)
END;
