-- Removes what the reads in $read_ids stored, and whatever would spare their logs from being read again.
CREATE OR REPLACE TEMP TABLE forgotten AS
SELECT read_id, log_id FROM reads WHERE read_id IN (SELECT unnest(from_json($read_ids, '["INTEGER"]')));

DELETE FROM stamps
WHERE stamp_key IN (SELECT stamp_key FROM stamps JOIN reads USING (read_id) SEMI JOIN forgotten USING (log_id) WHERE log_id != 0)
  OR read_id IN (SELECT read_id FROM forgotten);
UPDATE reads SET tail_hash = 0, counted_to = 0 WHERE log_id IN (SELECT log_id FROM forgotten);
DELETE FROM reads WHERE read_id IN (SELECT read_id FROM forgotten);
INSERT INTO emptied SELECT started, ended FROM log_spans SEMI JOIN forgotten USING (read_id);
INSERT INTO emptied SELECT DISTINCT hour, hour + INTERVAL 1 HOUR FROM visit_rows SEMI JOIN forgotten USING (read_id);
DELETE FROM visit_rows WHERE read_id IN (SELECT read_id FROM forgotten);
DELETE FROM visit_kinds WHERE kind_id NOT IN (SELECT kind_id FROM visit_rows);
DELETE FROM rewrites WHERE read_id IN (SELECT read_id FROM forgotten);
DELETE FROM copies WHERE read_of(earlier) IN (SELECT read_id FROM forgotten) OR read_of(later) IN (SELECT read_id FROM forgotten);
DELETE FROM log_spans WHERE read_id IN (SELECT read_id FROM forgotten);
DELETE FROM visitor_counts WHERE read_id IN (SELECT read_id FROM forgotten);
DELETE FROM rejected_lines WHERE read_id IN (SELECT read_id FROM forgotten);
DELETE FROM open_lines WHERE row_id IN (SELECT row_id FROM request_rows SEMI JOIN forgotten USING (read_id));
INSERT INTO touched SELECT url_key, ts FROM request_rows SEMI JOIN forgotten USING (read_id);
DELETE FROM kinds WHERE kind_id NOT IN (SELECT kind_id FROM request_rows ANTI JOIN forgotten USING (read_id));
DELETE FROM request_rows WHERE read_id IN (SELECT read_id FROM forgotten);
