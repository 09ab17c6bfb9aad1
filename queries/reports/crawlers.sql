-- Which of the crawlers that are kept came, and how many of their requests were really theirs?
--
-- Note: The URLs, errors and bytes are those of the verified requests. Where both a CDN and its origin are logged,
-- each has its own row.
SELECT
  host,
  crawler,
  layer,
  count(*) FILTER (verification = 'verified') AS verified,
  count(*) FILTER (verification = 'spoofed') AS spoofed,
  count(*) FILTER (verification = 'unknown') AS unknown,
  count(DISTINCT url_key) FILTER (verification = 'verified') AS urls,
  count(*) FILTER (verification = 'verified' AND is_error(outcome)) AS errors,
  sum(CASE WHEN verification = 'verified' THEN bytes ELSE 0 * bytes END) AS bytes
FROM labelled_rows
WHERE NOT duplicate AND is_selected_time(ts) AND is_selected_host(host) AND is_selected_url(url) AND is_selected_answer(answer, file_type)
GROUP BY host, crawler, layer
ORDER BY verified DESC, count(*) DESC, host, crawler, layer;
