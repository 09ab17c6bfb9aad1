-- Which addresses claim to be a crawler and lie outside its published ranges?
--
-- Note: Run "crawlwatch diagnose" before you block any of these: a proxy, masked addresses or old ranges make real
-- crawlers look like impostors.
SELECT
  host,
  ip,
  count(*) AS requests,
  count(DISTINCT url_key) AS urls,
  string_agg(DISTINCT crawler, ', ' ORDER BY crawler) AS claims_to_be,
  min(ts) AS first_seen,
  max(ts) AS last_seen,
  min(url) AS example
FROM labelled_rows
WHERE verification = 'spoofed' AND NOT duplicate
  AND is_selected_time(ts) AND is_selected_host(host) AND is_selected_url(url) AND is_selected_answer(answer, file_type)
GROUP BY host, ip
ORDER BY requests DESC, host, ip;
