-- What did Google last get for each of the URLs with these $keys, under whatever label?
WITH latest AS (
  SELECT arg_max(row_id, (ts, row_id)) AS row_id
  FROM selected_rows
  WHERE url_key IN (SELECT unnest($keys::JSON::BIGINT[]))
  GROUP BY url_key
)
SELECT url_key::VARCHAR AS url_key, host, url, status, response, ts AS last_crawl FROM selected_rows SEMI JOIN latest USING (row_id);
