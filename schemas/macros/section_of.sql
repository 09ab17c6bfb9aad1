-- A URL's top-level folder. A page that lies in none, such as /about, counts under /.
CREATE OR REPLACE MACRO section_of(path) AS coalesce(nullif(regexp_extract(path, '^/[^/]*/'), ''), '/');
