-- With which choices of crawlers were the logs of the selected host and period read?
SELECT options -> 'crawlers' AS crawlers, options -> 'customCrawlers' AS custom, count(DISTINCT log_id) AS logs
FROM reads
WHERE NOT replaced AND read_id IN (
  SELECT read_id
  FROM log_spans
  WHERE (host IS NULL OR is_selected_host(host))
    AND ended >= getvariable('selected_since')::TIMESTAMP AND started < getvariable('selected_until')::TIMESTAMP
)
GROUP BY ALL;
