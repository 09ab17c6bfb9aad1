-- Removes the visits that the logs of these $reads gave under other options, and all of them where they are now off.
-- Gives the number that had counted.
CREATE OR REPLACE TEMP TABLE superseded AS
SELECT earlier_id AS read_id, stretch.counted_from, stretch.counted_to, earlier.options = reads.options AS is_switched_off
FROM (
  SELECT unnest(from_json($reads, '[{"read_id": "INTEGER", "counted_from": "BIGINT", "counted_to": "BIGINT"}]'), recursive := true)
) AS stretch
JOIN reads USING (read_id)
JOIN earlier_reads USING (read_id)
JOIN reads AS earlier ON earlier.read_id = earlier_id
WHERE NOT is_switched_off OR NOT reads.visits;

CREATE OR REPLACE TEMP TABLE dropped_visits AS
SELECT DISTINCT row_id, hour, NOT duplicate AND NOT shadowed AS had_counted
FROM visit_rows
JOIN superseded USING (read_id)
WHERE is_switched_off OR (line_offset >= counted_from AND line_offset < counted_to);

UPDATE reads SET visits = false WHERE read_id IN (SELECT read_id FROM superseded WHERE is_switched_off);
INSERT INTO emptied SELECT DISTINCT hour, hour + INTERVAL 1 HOUR FROM dropped_visits;
DELETE FROM visit_rows WHERE row_id IN (SELECT row_id FROM dropped_visits);

SELECT count(*) FILTER (had_counted) AS visits FROM dropped_visits;
