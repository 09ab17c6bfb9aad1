-- What did Google last get for each of the URLs with these $keys, under whatever label?
WITH latest AS (
  SELECT url_key, max(latest) AS ts FROM page_url_counts WHERE url_key IN (SELECT unnest($keys::JSON::BIGINT[])) GROUP BY url_key
)
SELECT url_key::VARCHAR AS url_key, host, url, status, response, ts AS last_crawl
FROM selected_rows
SEMI JOIN latest USING (url_key, ts)
QUALIFY row_number() OVER (PARTITION BY url_key ORDER BY row_id DESC) = 1;
