-- How is the crawl spread over the top-level folders? The summaries know the folder of verified requests only.
WITH counts AS (
  SELECT section, kind_id, counted, requests, total_ms, timed FROM selected_counts
  WHERE NOT selects_crawlers() OR getvariable('summed_crawlers') IS NOT NULL
  UNION ALL
  SELECT section_of(split_part(url, '?', 1)), kind_id, counted, requests, total_ms, timed
  FROM slot_rows
  WHERE selects_crawlers() AND getvariable('summed_crawlers') IS NULL AND is_selected_time(ts) AND is_selected_url(url)
),
sums AS (
  SELECT section, kind_id, sum(requests) AS times, sum(total_ms) AS total_ms, sum(timed) AS timed FROM counts WHERE counted GROUP BY ALL
)
SELECT
  section,
  sum(times) AS requests,
  requests / sum(requests) OVER () AS share,
  sum(if(is_error(outcome), times, 0)) AS errors,
  sum(total_ms) / nullif(sum(timed), 0) AS avg_response_ms
FROM sums
JOIN scoped_kinds USING (kind_id)
WHERE is_selected_host(host)
GROUP BY section
ORDER BY requests DESC, section;
