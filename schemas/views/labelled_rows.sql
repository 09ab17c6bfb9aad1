-- Every stored request with its labels and private keys. A scope narrows it for SQL that leaves the filters to us.
CREATE OR REPLACE VIEW labelled_rows AS
SELECT
  ts, source, layer, host, ip,
  CASE verdict WHEN 1 THEN 'verified' WHEN 2 THEN 'spoofed' ELSE 'unknown' END AS verification,
  crawler, user_agent, referer, method, scheme, path, query, protocol, status, timeout, bytes, duration_ms,
  content_type, location, cache_status, origin_status, edge_action, outcome, response, file_type, googlebot_type,
  CASE WHEN query IS NULL THEN path ELSE path || '?' || query END AS url,
  row_id, url_key, kind_id, crawler_class, content, is_failure, is_robots, is_googlebot, has_referer, duplicate, counted,
  answer_at(kind_answer, size_limit, bytes) AS answer, is_indexing, is_whole_page
FROM scoped_rows
JOIN scoped_kinds USING (kind_id)
WHERE getvariable('narrows_views') IS NULL
  OR (is_selected_time(ts) AND is_selected_host(host) AND is_selected_url(url) AND is_selected_answer(answer, file_type));
