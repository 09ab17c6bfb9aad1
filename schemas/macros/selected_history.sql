-- The selected URLs' requests from before the period too, for questions about what has changed.
CREATE OR REPLACE MACRO selected_history() AS TABLE
FROM crawl_rows
WHERE (getvariable('selected_until') IS NULL OR ts < getvariable('selected_until')::TIMESTAMP)
  AND is_selected_host(host) AND is_selected_url(url);
