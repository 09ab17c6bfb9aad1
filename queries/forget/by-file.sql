-- The reads that gave the rows of a file, folder, archive or object. $logs lists the id and name of each log that it
-- holds now, which is empty if it is gone.
WITH at_hand AS (
  SELECT unnest(from_json($logs, '[{"log_id": "BIGINT", "name": "VARCHAR"}]'), recursive := true)
),
by_content AS (
  SELECT reads.*
  FROM reads
  JOIN at_hand USING (log_id)
  -- If it was never read under its present name, it has been renamed.
  WHERE log_id != 0 AND (reads.name = at_hand.name OR (log_id, at_hand.name) NOT IN (SELECT (log_id, name) FROM reads))
),
named AS (
  FROM by_content
  UNION ALL
  FROM reads
  WHERE (name = $name OR starts_with(name, rtrim($name, '/') || '/'))
    AND NOT EXISTS (FROM at_hand)
),
first_offsets AS (
  SELECT read_id, min(line_offset) AS line_offset FROM request_rows SEMI JOIN named USING (read_id) GROUP BY read_id
)
SELECT read_id, log_id, name, false AS is_beginning FROM named
UNION
-- A log that was half read under one name and finished under another. A copy that differs gave rows of its own sooner.
SELECT earlier.read_id, earlier.log_id, earlier.name, earlier.length < named.length
FROM named
LEFT JOIN first_offsets USING (read_id)
JOIN reads AS earlier ON earlier.log_id = named.log_id AND earlier.log_id != 0
WHERE earlier.read_id NOT IN (SELECT read_id FROM named)
  AND earlier.length <= least(named.length, first_offsets.line_offset);
