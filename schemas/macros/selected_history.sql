-- The selected URLs' requests from before the period too, for questions about what has changed. An answer or a file
-- type selects the URLs that gave it in the period.
CREATE OR REPLACE MACRO selected_history() AS TABLE
FROM crawl_rows
WHERE (getvariable('selected_until') IS NULL OR ts < getvariable('selected_until')::TIMESTAMP)
  AND is_selected_host(host) AND is_selected_url(url)
  AND (NOT filters_answers() OR url_key IN (SELECT url_key FROM period_rows WHERE filters_answers()));
