WITH url_rows AS NOT MATERIALIZED (FROM selected_rows WHERE url_key IN (FROM keys_near($url)))
$statement
