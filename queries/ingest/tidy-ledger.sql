-- After logs were read again ($read_ids), drops what the ledger said of them before.
CREATE OR REPLACE TEMP TABLE reread AS
SELECT read_id, log_id, name_key FROM reads WHERE read_id IN (SELECT unnest(from_json($read_ids, '["INTEGER"]')));

UPDATE reads SET replaced = true
FROM reread JOIN earlier_reads USING (read_id)
WHERE reads.read_id = earlier_id AND reads.name_key = reread.name_key AND reads.read_id NOT IN (SELECT read_id FROM reread);

DELETE FROM stamps
WHERE stamp_key IN (
  SELECT stamp_key FROM stamps
  WHERE read_id IN (SELECT read_id FROM reread UNION ALL SELECT read_id FROM reads WHERE replaced)
);

-- Coverage under the old options goes where the new read covers the same time.
DELETE FROM log_spans AS old
USING reads, reread JOIN earlier_reads USING (read_id), log_spans AS new
WHERE reads.read_id = old.read_id AND reads.replaced AND earlier_id = old.read_id AND new.read_id = reread.read_id
  AND new.started <= old.ended AND old.started <= new.ended;

-- A log that is read every few minutes would gain a span each time, so join those that touch.
CREATE OR REPLACE TEMP TABLE joined_spans AS
WITH marked AS (
  SELECT
    *,
    coalesce(started > max(ended) OVER earlier + to_milliseconds($max_gap_ms), true) AS after_gap
  FROM log_spans
  WHERE read_id IN (SELECT read_id FROM reread)
  WINDOW earlier AS (PARTITION BY read_id ORDER BY started, ended ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
),
numbered AS (SELECT *, count_if(after_gap) OVER (PARTITION BY read_id ORDER BY started, ended) AS run FROM marked)
SELECT read_id, source, host, min(started) AS started, max(ended) AS ended
FROM numbered
GROUP BY read_id, source, host, run;

DELETE FROM log_spans WHERE read_id IN (SELECT read_id FROM reread);
INSERT INTO log_spans BY NAME FROM joined_spans;
