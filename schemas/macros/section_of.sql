-- A URL's top-level folder. A page that lies in none, such as /about, counts under /.
CREATE OR REPLACE MACRO section_of(path) AS
CASE WHEN starts_with(path, '/') THEN substring(path, 1, strpos(substring(path, 2), '/') + 1) ELSE '/' END;
