-- Finds the files that were edited in place before format 9: there a read's rows go back to an earlier offset.
INSERT INTO rewrites BY NAME
WITH edges AS (
  -- Sorting all rows would take minutes. Where a read's rows follow one another onwards, only the ends matter.
  SELECT read_id, row_id, line_offset
  FROM request_rows
  QUALIFY NOT coalesce(
    lag(read_id) OVER () = read_id AND lag(line_offset) OVER () < line_offset
    AND lead(read_id) OVER () = read_id AND lead(line_offset) OVER () > line_offset,
    false
  )
),
turns AS (
  SELECT read_id, row_id FROM edges QUALIFY line_offset <= lag(line_offset) OVER (PARTITION BY read_id ORDER BY row_id)
),
editions AS (
  SELECT read_id, row_id AS first_row, row_number() OVER later AS edition, lead(row_id) OVER later AS next_row
  FROM turns
  WINDOW later AS (PARTITION BY read_id ORDER BY row_id)
)
SELECT read_id, edition, false AS is_visit, first_row, max(row_id) AS last_row, min(ts) AS started, max(ts) AS ended
FROM request_rows
JOIN editions USING (read_id)
WHERE row_id >= first_row AND (row_id < next_row OR next_row IS NULL)
GROUP BY read_id, edition, first_row;

-- The history in stretches of about a million rows, each of which can be compared in memory.
SELECT epoch_ms(min(day)) AS started, epoch_ms(max(day) + INTERVAL 1 DAY) - 1 AS ended
FROM (
  SELECT date_trunc('day', ts)::TIMESTAMP AS day, sum(count(*)) OVER (ORDER BY day) // 1000000 AS stretch FROM request_rows GROUP BY day
)
GROUP BY stretch
ORDER BY started;
