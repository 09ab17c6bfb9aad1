-- Which of the URLs whose last answer was a 4xx or a failure did Google request most? The top 20 of each host, or as
-- many as the scope shows of evidence. `overall_urls` counts them all.
-- `requests` counts all of the URL's requests in the period, and `errors` those that got such an answer.
-- Only URLs that ever had an error are counted, by their integer keys, and text is fetched for the winners alone.
WITH erring AS (
  SELECT url_key, host, count(*) AS errors, max(time_rank) AS last_error
  FROM selected_rows
  WHERE is_failure OR outcome = 'client-error'
  GROUP BY url_key, host
),
counted AS (
  SELECT url_key, count(*) AS requests, max(ts) AS last_crawl, max(time_rank) AS last_answer
  FROM selected_rows
  WHERE url_key IN (SELECT url_key FROM erring)
  GROUP BY url_key
),
ranked AS (
  SELECT
    erring.url_key, requests, errors, last_crawl, last_error, count(*) OVER (PARTITION BY host) AS overall_urls,
    row_number() OVER (PARTITION BY host ORDER BY requests DESC, last_crawl DESC, erring.url_key) AS place
  FROM erring
  JOIN counted ON counted.url_key = erring.url_key AND last_answer = last_error
),
winners AS (
  SELECT ranked.* FROM ranked CROSS JOIN failing_limit WHERE place <= most_urls
)
SELECT host, url, max(status) AS status, requests, errors, max(response) AS response, last_crawl, overall_urls
FROM selected_rows
JOIN winners ON winners.url_key = selected_rows.url_key AND last_crawl = ts AND last_error = time_rank
GROUP BY host, url, requests, errors, last_crawl, overall_urls
ORDER BY host, requests DESC, url;
