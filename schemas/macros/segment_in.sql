-- The first of the segments with these `names` that a text matches. Trying a list of patterns would compile each anew
-- for every row, so there is one `pattern`, whose Nth branch also takes N characters of a line added to the text.
CREATE OR REPLACE MACRO segment_in(text, names, pattern) AS
names[length(split_part(regexp_extract(text || chr(10) || repeat('.', len(names)), pattern), chr(10), 2))]::VARCHAR;
