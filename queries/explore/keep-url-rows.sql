-- The requests for one URL. Its key and its path both let the scan skip the other rows.
CREATE TEMP TABLE url_rows AS
FROM selected_rows
WHERE path = split_part($url, '?', 1) AND url = $url
    AND url_key IN ($keys);
