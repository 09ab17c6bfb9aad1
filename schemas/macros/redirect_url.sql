CREATE OR REPLACE MACRO redirect_url(url, location) AS
CASE
  WHEN regexp_matches(location, '^(?i:https?:)?//') THEN '/' || regexp_extract(location, '//[^/?#]*/?([^#]*)', 1)
  WHEN starts_with(location, '/') THEN split_part(location, '#', 1)
  WHEN starts_with(location, '?') THEN split_part(url, '?', 1) || split_part(location, '#', 1)
  ELSE regexp_replace(split_part(url, '?', 1), '[^/]*$', '') || split_part(location, '#', 1)
END;
