-- What a PDF and its page would both be called. In another folder, a number or a word such as "download" is no sign of
-- the same document, so such a name keeps its folder.
CREATE OR REPLACE MACRO document_name(path) AS
[
  CASE WHEN regexp_full_match(parse_filename(stem), '.{0,3}|[\d_.-]+|download|print|index|file|document|view') THEN stem
    ELSE parse_filename(stem) END
  FOR stem IN [regexp_replace(lower(path), '(\.(pdf|html?|php|aspx?)|/index\.\w+|/)$', '')]
][1];
