-- The first configured segment that a URL matches. Trying a list of patterns would compile each anew for every row, so
-- there is one pattern, whose Nth branch also takes N characters of a line added to the URL.
CREATE OR REPLACE MACRO segment_of(url) AS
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
