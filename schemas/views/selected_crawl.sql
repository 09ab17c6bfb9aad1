CREATE OR REPLACE VIEW selected_crawl AS
SELECT *, local_day(ts) AS day, segment_of(url) AS segment
FROM crawl_rows_with_purpose
WHERE is_selected_time(ts) AND is_selected_host(host) AND is_selected_url(url);
