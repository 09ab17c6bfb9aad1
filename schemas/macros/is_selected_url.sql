CREATE OR REPLACE MACRO is_selected_url(url) AS
(getvariable('selected_path') IS NULL OR regexp_matches(url, getvariable('selected_path')::VARCHAR))
AND (getvariable('selected_segment') IS NULL OR segment_of(url) = getvariable('selected_segment')::VARCHAR);
