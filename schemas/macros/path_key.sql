-- The same for paths that differ only in case or in a final slash.
CREATE OR REPLACE MACRO path_key(path) AS hash(rtrim(lower(path), '/'));
