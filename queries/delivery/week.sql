-- Each host's crawl in the week from $from to $until, beside the week from $before. A week without requests is NULL,
-- because its logs may be missing.
SELECT
  host,
  nullif(count(*) FILTER (ts >= $from::TIMESTAMP), 0) AS requests,
  count(*) FILTER (ts >= $from::TIMESTAMP AND is_failure) AS failures,
  nullif(count(*) FILTER (ts < $from::TIMESTAMP), 0) AS "requestsBefore"
FROM crawl_rows
WHERE ts >= $before::TIMESTAMP AND ts < $until::TIMESTAMP
GROUP BY host
ORDER BY requests DESC NULLS LAST, host;
