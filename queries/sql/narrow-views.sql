-- Makes `requests`, `crawl` and `urls` follow the selection, by hiding the view that all three are built on.
CREATE TEMP VIEW labelled_rows AS
FROM query_table('"' || replace(current_database(), '"', '""') || '".main.labelled_rows')
WHERE is_selected_time(ts) AND is_selected_host(host) AND is_selected_url(url);
