-- Stores new copies of lists, and which of the daily downloads succeeded at $now.
INSERT INTO range_copies
SELECT list, epoch_ms(created), array_to_string(prefixes, ' '), origin
FROM (
  SELECT unnest(
    from_json($copies, '[{"list": "VARCHAR", "created": "BIGINT", "prefixes": ["VARCHAR"], "origin": "VARCHAR"}]'),
    recursive := true
  )
);

MERGE INTO range_downloads AS stored
USING (
  SELECT list, epoch_ms($now::BIGINT) AS tried, CASE WHEN download.succeeded THEN tried END AS succeeded
  FROM (
    SELECT unnest(from_json($downloads, '[{"list": "VARCHAR", "succeeded": "BOOLEAN"}]'), recursive := true)
  ) AS download
) AS fresh
ON stored.list = fresh.list
WHEN MATCHED THEN UPDATE SET tried = fresh.tried, succeeded = coalesce(fresh.succeeded, stored.succeeded)
WHEN NOT MATCHED THEN INSERT VALUES (fresh.list, fresh.tried, fresh.succeeded);
