-- What a DuckDB user would write by hand to get Googlebot's requests out of a Cloudflare log.
CREATE TABLE hits AS
SELECT * FROM read_json($file, format = 'newline_delimited') WHERE ClientRequestUserAgent LIKE '%Googlebot%';
