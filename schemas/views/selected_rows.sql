-- The crawl that the connection's scope selects. With no scope, it is the whole crawl.
CREATE OR REPLACE VIEW selected_rows AS
SELECT
  *, local_day(ts) AS day, segment_on(host, url) AS segment,
  -- Within one timestamp the later line is the later answer.
  epoch_ms(ts) * 1048576 + row_id % 1048576 AS time_rank
FROM crawl_rows
WHERE is_selected_time(ts) AND is_selected_host(host) AND is_selected_url(url) AND is_selected_answer(answer, file_type);
