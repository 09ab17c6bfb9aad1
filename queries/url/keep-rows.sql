-- Reads once the requests for a URL and its variants. $typed is as the user gave it, and $encoded as a browser sends it.
-- They are spread over the whole history, where a column of text costs twenty times what a number does. So the text is
-- read from one row of each URL, which DuckDB finds directly while it has no more ids than this.
SET SESSION dynamic_or_filter_threshold = 1000;

CREATE TEMP TABLE url_hits AS
SELECT row_id, url_key, host, ts, status, timeout, response, outcome, answer, is_googlebot, crawler, bytes, duration_ms, location
FROM selected_rows
WHERE url_key IN (FROM keys_near($typed) UNION FROM keys_near($encoded));

CREATE TEMP TABLE url_texts AS
SELECT url_key, url, path, segment FROM selected_rows WHERE row_id IN (SELECT max(row_id) FROM url_hits GROUP BY url_key);

CREATE TEMP VIEW url_rows AS FROM url_hits JOIN url_texts USING (url_key);
