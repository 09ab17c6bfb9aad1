-- A URL without its percent-encoding, in which a map, a Location header and a log agree.
CREATE OR REPLACE MACRO decoded(url) AS CASE WHEN contains(url, '%') THEN coalesce(try(url_decode(url)), url) ELSE url END;
