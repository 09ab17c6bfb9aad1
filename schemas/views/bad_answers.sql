CREATE OR REPLACE VIEW bad_answers AS
SELECT ts, host, url, status, answer, crawler, edge_action, since, used_to_answer
FROM url_answers
JOIN hosted_kinds USING (kind_id)
WHERE answer <> 'good'
  AND (getvariable('narrows_views') IS NULL OR (is_selected_time(ts) AND is_selected_host(host) AND is_selected_url(url)));

COMMENT ON VIEW bad_answers IS 'The requests in crawl that failed, and those of Googlebot that were redirected, gone or refused.';
COMMENT ON COLUMN bad_answers.ts IS 'When the request was logged, in UTC, to the millisecond.';
COMMENT ON COLUMN bad_answers.host IS 'The host name.';
COMMENT ON COLUMN bad_answers.url IS 'The path and query.';
COMMENT ON COLUMN bad_answers.status IS 'The HTTP status; NULL when none was sent.';
COMMENT ON COLUMN bad_answers.answer IS 'As in crawl.';
COMMENT ON COLUMN bad_answers.crawler IS 'As in crawl.';
COMMENT ON COLUMN bad_answers.edge_action IS 'As in crawl.';
COMMENT ON COLUMN bad_answers.since IS 'When the URL began to give Googlebot this answer, or to fail. NULL for robots.txt and other crawlers.';
COMMENT ON COLUMN bad_answers.used_to_answer IS 'Whether Googlebot had a good answer from the URL before.';
