-- The staged visits that an earlier read of the same log gave, under the same options. Such reads have ids from
-- $first_read on, and one can be staged beside its copy.
WITH staged AS MATERIALIZED (
  SELECT row_id::BIGINT AS row_id, read_id, line_offset::BIGINT AS line_offset, time::BIGINT // 1000 AS second,
    without_session(path) AS path
  FROM staged_visits()
  WHERE kind != 0
),
known AS (
  FROM staged
  UNION ALL
  SELECT row_id, read_id, line_offset, epoch(hour)::BIGINT + second, path FROM visit_rows WHERE read_id >= $first_read
),
same_logs AS (
  SELECT earlier_reads.read_id, earlier_id
  FROM earlier_reads
  JOIN reads USING (read_id)
  JOIN reads AS earlier ON earlier.read_id = earlier_id AND earlier.options = reads.options
)
SELECT to_json(coalesce(list(staged.row_id), []))::VARCHAR AS row_ids
FROM staged
JOIN known USING (line_offset, second, path)
WHERE known.row_id < staged.row_id AND (staged.read_id, known.read_id) IN (SELECT (read_id, earlier_id) FROM same_logs);
