-- How is the crawl spread over the site's top-level folders?
--
-- Note: A page that lies in no folder, such as /about, counts under /.
SELECT
  host,
  section_of(path) AS section,
  count(*) AS requests,
  requests / sum(requests) OVER (PARTITION BY host) AS share,
  count(DISTINCT url_key) AS urls,
  avg((outcome = 'redirect')::INTEGER) AS redirect_share,
  avg(is_error(outcome)::INTEGER) AS error_share,
  avg(duration_ms) AS avg_response_ms
FROM selected_rows
GROUP BY 1, 2
ORDER BY requests DESC, 1, 2;
