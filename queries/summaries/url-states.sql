-- Brings url_states up to date: against the new rows, and against all rows of URLs that lost or changed one.
DELETE FROM url_states WHERE url_key IN (SELECT url_key FROM touched);
INSERT INTO url_states BY NAME FROM dropped_urls WHERE getvariable('first_new_row') = 0 OR url_key IN (SELECT url_key FROM touched);

MERGE INTO url_states AS stored
USING (
  SELECT
    url_key, min(rank) AS first_rank, arg_min(row_id, rank) AS first_row_id, arg_min(kind_id, rank) AS first_kind_id,
    min(path_key) AS path_key, min(good) AS first_good
  FROM (
    SELECT
      url_key, row_id, kind_id, path_key(path) AS path_key,
      -- By time, then a 304 last, then by the line's hash, so that the order of ingestion cannot matter.
      epoch_ms(ts) * 1048576 + (status IS NOT DISTINCT FROM 304)::BIGINT * 524288 + line_hash % 524288 AS rank,
      CASE WHEN is_indexing AND (is_good OR bytes >= size_limit) THEN ts END AS good
    FROM (
      FROM halved_rows WHERE counted AND row_id >= getvariable('first_new_row')
      UNION ALL
      FROM request_rows SEMI JOIN touched USING (url_key)
      WHERE counted AND row_id < getvariable('first_new_row') AND getvariable('touched')."from" IS NOT NULL
    )
    JOIN (SELECT *, kind_answer = 'good' AS is_good FROM summary_kinds) USING (kind_id)
  )
  GROUP BY url_key
) AS news USING (url_key)
WHEN MATCHED AND news.first_rank <= stored.first_rank THEN UPDATE SET
  first_rank = news.first_rank, first_row_id = news.first_row_id, first_kind_id = news.first_kind_id,
  path_key = news.path_key, first_good = least(stored.first_good, news.first_good)
WHEN MATCHED AND (stored.path_key IS NULL OR news.first_good < coalesce(stored.first_good, 'infinity')) THEN UPDATE SET
  path_key = news.path_key, first_good = least(stored.first_good, news.first_good)
WHEN NOT MATCHED THEN INSERT BY NAME;
