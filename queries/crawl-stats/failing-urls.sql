-- Which of the URLs whose last answer was a 4xx or a failure did Google request most? The top 20 of each host.
-- `requests` counts all of the URL's requests in the period, and `errors` those that got such an answer.
-- Only URLs that ever had an error are counted, by their integer keys, and text is fetched for the winners alone.
WITH erring AS (
  SELECT url_key, host, count(*) AS errors, max(ts) AS last_error
  FROM selected_rows
  WHERE is_failure OR outcome = 'client-error'
  GROUP BY url_key, host
),
counted AS (
  SELECT url_key, count(*) AS requests, max(ts) AS last_crawl
  FROM selected_rows
  WHERE url_key IN (SELECT url_key FROM erring)
  GROUP BY url_key
),
ranked AS (
  SELECT
    erring.url_key, requests, errors, last_crawl,
    row_number() OVER (PARTITION BY host ORDER BY requests DESC, last_crawl DESC, erring.url_key) AS place
  FROM erring
  JOIN counted ON counted.url_key = erring.url_key AND last_crawl = last_error
),
-- A good answer later in the same second rules a URL out, so there are some to spare.
winners AS (
  SELECT * FROM ranked WHERE place <= 30
),
last_answers AS (
  SELECT
    host, url, status, response, requests, errors, last_crawl, place, is_failure, outcome,
    row_number() OVER (PARTITION BY winners.url_key ORDER BY row_id DESC) AS recency
  FROM selected_rows
  JOIN winners ON winners.url_key = selected_rows.url_key AND last_crawl = ts
),
failing AS (
  SELECT *, row_number() OVER (PARTITION BY host ORDER BY place) AS final_place
  FROM last_answers
  WHERE recency = 1 AND (is_failure OR outcome = 'client-error')
)
SELECT host, url, status, requests, errors, response, last_crawl
FROM failing
WHERE final_place <= 20
ORDER BY host, requests DESC, url;
