-- Which hosts were crawled only outside the period, and when? The latest first.
SELECT host, local_day(min(first_request)) AS first_day, local_day(max(last_request)) AS last_day
FROM day_counts
JOIN hosted_kinds USING (kind_id)
WHERE getvariable('selected_host') IS NULL
  AND if(selects_crawlers(), list_contains(getvariable('selected_crawlers')::VARCHAR[], crawler) AND verdict <> 2, counted)
GROUP BY host
HAVING NOT bool_or(last_request >= getvariable('selected_since')::TIMESTAMP AND first_request < getvariable('selected_until')::TIMESTAMP)
ORDER BY last_day DESC, host;
