-- How often does the site answer 304 Not Modified instead of sending a file again?
--
-- Note: Only repeat requests count, as a first one cannot be conditional. A 304 needs an ETag or a Last-Modified header.
-- Needs: bytes
SELECT
  host,
  content AS type,
  count(*) AS repeat_requests,
  count(*) FILTER (outcome = 'not-modified') AS not_modified,
  not_modified / repeat_requests AS share,
  sum(CASE WHEN outcome = 'success' THEN bytes ELSE 0 * bytes END) AS resent_bytes
FROM selected_crawl
WHERE outcome IN ('success', 'not-modified') AND purpose = 'Refresh'
GROUP BY host, content
ORDER BY host, repeat_requests DESC, type;
