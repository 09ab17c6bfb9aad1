-- Where a log and its copy both counted the visitors of a slot between $started and $ended, keeps the higher count.
UPDATE visitor_counts SET duplicate = NOT duplicate
FROM (
  WITH pairs AS (
    SELECT DISTINCT unnest([read_of(earlier), read_of(later)]) AS read_id, unnest([read_of(later), read_of(earlier)]) AS other_id
    FROM copies
  ),
  sums AS (
    SELECT read_id, slot, sum(estimated) AS lines
    FROM visitor_counts
    WHERE slot BETWEEN epoch_ms($started - 299999) AND epoch_ms($ended) AND (duplicate OR read_id IN (SELECT read_id FROM pairs))
    GROUP BY ALL
  )
  SELECT sums.read_id, sums.slot, count(other.read_id) > 0 AS is_outdone
  FROM sums
  LEFT JOIN pairs USING (read_id)
  LEFT JOIN sums AS other
    ON other.read_id = other_id AND other.slot = sums.slot AND (other.lines, -other.read_id) > (sums.lines, -sums.read_id)
  GROUP BY sums.read_id, sums.slot
) AS judged
WHERE judged.read_id = visitor_counts.read_id AND judged.slot = visitor_counts.slot AND duplicate != is_outdone
  AND visitor_counts.slot BETWEEN epoch_ms($started - 299999) AND epoch_ms($ended);
