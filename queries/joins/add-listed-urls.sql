-- Adds a batch of entries. Those that are only a path belong to $host, if that is known.
INSERT INTO listed_urls
SELECT coalesce(host, $host::VARCHAR), url, lastmod, file
FROM (
  SELECT unnest(
    from_json($rows::JSON, '[{"host": "VARCHAR", "url": "VARCHAR", "lastmod": "TIMESTAMP", "file": "VARCHAR"}]'),
    recursive := true
  )
);
