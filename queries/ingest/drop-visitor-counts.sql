-- Removes what earlier reads counted in the $stretches of their logs that have now been counted again.
DELETE FROM visitor_counts AS old
USING (
  SELECT earlier_id, counted_from, counted_to, last_slot
  FROM (
    SELECT unnest(from_json($stretches, '[{
      "read_id": "INTEGER", "counted_from": "BIGINT", "counted_to": "BIGINT"
    }]'), recursive := true)
  )
  JOIN earlier_reads USING (read_id)
  LEFT JOIN (SELECT read_id, max(slot) AS last_slot FROM new_visitor_counts GROUP BY read_id) USING (read_id)
)
WHERE old.read_id = earlier_id AND line_offset >= counted_from
  -- Erasing a line leaves the file shorter than the offsets of its last counts.
  AND (line_offset < counted_to OR slot <= last_slot);
