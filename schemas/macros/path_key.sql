-- The same for paths that differ only in case or in a final slash. Trimming is slow, so it is done only where needed.
CREATE OR REPLACE MACRO path_key(path) AS hash(lower(CASE WHEN suffix(path, '/') THEN rtrim(path, '/') ELSE path END));
