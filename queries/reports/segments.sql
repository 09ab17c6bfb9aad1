-- How is the crawl spread over the segments that the configuration names?
--
-- Note: A URL belongs to the first segment whose pattern it matches, under "segments" in crawlwatch.yaml.
SELECT
  host,
  coalesce(segment, '(no segment)') AS segment,
  count(*) AS requests,
  requests / sum(requests) OVER (PARTITION BY host) AS share,
  count(DISTINCT url_key) AS urls,
  avg((outcome = 'redirect')::INTEGER) AS redirect_share,
  avg(is_error(outcome)::INTEGER) AS error_share,
  avg(duration_ms) AS avg_response_ms
FROM selected_rows
GROUP BY 1, 2
ORDER BY requests DESC, 1, 2;
