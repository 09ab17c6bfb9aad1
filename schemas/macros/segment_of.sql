-- The first configured segment that a URL matches.
CREATE OR REPLACE MACRO segment_of(url) AS
segment_in(url, getvariable('segment_names')::VARCHAR[], getvariable('segment_pattern')::VARCHAR);
