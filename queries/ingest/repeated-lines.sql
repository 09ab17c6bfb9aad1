-- Logs whose new rows repeat lines that another log gave first, as a copy made with grep, cat or tail does.
-- Only one line in $step is looked at, chosen by its hash, so that both copies of a line are chosen alike.
WITH sample AS (
  SELECT row_id, read_id, arg_min(read_id, row_id) OVER (PARTITION BY ts, line_hash) AS first_read
  FROM request_rows
  WHERE ts BETWEEN epoch_ms($started) AND epoch_ms($ended) AND line_hash % $step = 0 AND NOT duplicate
),
by_read AS (
  SELECT
    read_id, count(*) * $step AS added, count(*) FILTER (first_read != read_id) * $step AS repeated,
    mode(first_read) FILTER (first_read != read_id) AS first_read
  FROM sample
  WHERE row_id >= $first_new_row
  GROUP BY read_id
)
SELECT copy.name, original.name AS original, repeated
FROM by_read
JOIN reads AS copy USING (read_id)
JOIN reads AS original ON original.read_id = first_read
-- Two servers can log the odd identical line.
WHERE repeated >= 2 * $step AND (repeated >= 0.05 * added OR repeated >= 100 * $step)
ORDER BY repeated DESC, copy.name;
