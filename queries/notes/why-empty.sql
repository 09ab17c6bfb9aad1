-- Why is the selected crawl empty? What is stored for each host, the busiest first.
SELECT
  host,
  count(*) FILTER (counted) AS crawl,
  count(*) FILTER (counted AND is_selected_time(ts)) AS crawl_in_period,
  local_day(min(ts) FILTER (counted)) AS first_day,
  local_day(max(ts) FILTER (counted)) AS last_day,
  count(*) FILTER (verification = 'spoofed') AS spoofed,
  count(*) FILTER (verification = 'unknown') AS unknown,
  count(*) FILTER (verification = 'verified' AND NOT counted) AS others
FROM labelled_rows
WHERE NOT duplicate
GROUP BY host
ORDER BY crawl DESC, count(*) DESC, host;
