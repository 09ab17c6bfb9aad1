-- Adds a batch of rows. Those that are only a path belong to $host, if that is known.
INSERT INTO joined_rows
SELECT * REPLACE (coalesce(host, $host::VARCHAR) AS host)
FROM (SELECT unnest(from_json($rows::JSON, $structure), recursive := true));
