-- On which days do a host's logs begin late or end early, so that a short bar is no drop in crawling?
-- Only the edges of a gap of a day or more count: a quiet site's log has shorter gaps every night.
WITH spans AS (
  SELECT
    host,
    started,
    max(ended) OVER (PARTITION BY host ORDER BY started, ended) AS reached,
    max(ended) OVER (PARTITION BY host ORDER BY started, ended ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING) AS before,
    lead(started) OVER (PARTITION BY host ORDER BY started, ended) AS next
  FROM coverage
  WHERE is_selected_host(host)
)
SELECT host, local_day(started) AS day
FROM spans
WHERE coalesce(before < started - INTERVAL 1 DAY, true) AND local_day(started - INTERVAL 3 HOUR) = local_day(started)
UNION
SELECT host, local_day(reached)
FROM spans
WHERE coalesce(next > reached + INTERVAL 1 DAY, true) AND local_day(reached + INTERVAL 3 HOUR) = local_day(reached);
