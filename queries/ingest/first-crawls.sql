-- Brings each URL's first crawl up to date: against the new rows, and against all rows of URLs that lost or changed one.
DELETE FROM first_crawls WHERE url_key IN (SELECT url_key FROM touched);

MERGE INTO first_crawls
USING (
  SELECT url_key, arg_min(row_id, rank) AS row_id, min(rank) AS rank
  FROM (
    -- By time, then a 304 last, then by the line's hash, so that the order of ingestion cannot matter.
    SELECT
      url_key, row_id,
      epoch_ms(ts) * 1048576 + (kind_id IN (SELECT kind_id FROM kinds WHERE status = 304))::BIGINT * 524288
        + line_hash % 524288 AS rank
    FROM (
      SELECT url_key, row_id, ts, kind_id, line_hash FROM request_rows WHERE counted AND row_id >= $first_new_row
      UNION ALL
      SELECT url_key, row_id, ts, kind_id, line_hash FROM request_rows SEMI JOIN touched USING (url_key) WHERE counted
    )
  )
  GROUP BY url_key
) AS earliest USING (url_key)
WHEN MATCHED AND earliest.rank < first_crawls.rank THEN UPDATE SET row_id = earliest.row_id, rank = earliest.rank
WHEN NOT MATCHED THEN INSERT BY NAME;

TRUNCATE touched;
