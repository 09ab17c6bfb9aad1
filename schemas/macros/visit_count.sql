-- How many visits some `landings` stand for. A browser keeps its referer through a redirect, so one click from http to
-- https lands twice on the same path.
CREATE OR REPLACE MACRO visit_count(is_redirected) AS
greatest(count(CASE WHEN is_redirected THEN 1 END), count(CASE WHEN NOT is_redirected THEN 1 END));
