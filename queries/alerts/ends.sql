-- When the logs begin and end, and from when on their lines have absurd dates, in epoch milliseconds.
SELECT
  epoch_ms(min(started)) AS oldest, epoch_ms(max(ended) FILTER (NOT is_stray)) AS newest,
  epoch_ms(min(started) FILTER (is_stray)) AS strays, EXISTS (FROM dropped_urls) AS hasDropped
FROM logged_times;
