-- The summaries follow from the rows from $first_new_row on, and from those in `touched`, which were changed or removed.
-- Counts of new rows are added. A day on which an older row changed is counted afresh.
SET VARIABLE first_new_row = $first_new_row::BIGINT;
-- DuckDB sizes a scan's threads by the committed rows, so a first load gets one. Two halves are scanned side by side.
SET VARIABLE middle_row = (
  SELECT coalesce((min(row_id) + max(row_id)) // 2, getvariable('first_new_row'))
  FROM request_rows WHERE row_id >= getvariable('first_new_row')
);
CREATE OR REPLACE TEMP VIEW halved_rows AS
FROM request_rows WHERE row_id < getvariable('middle_row') UNION ALL FROM request_rows WHERE row_id >= getvariable('middle_row');

SET VARIABLE touched = (SELECT {'from': min(ts)::DATE::TIMESTAMP, 'until': (max(ts)::DATE + 1)::TIMESTAMP} FROM touched);

CREATE OR REPLACE TEMP TABLE stale_days AS SELECT DISTINCT ts::DATE AS day FROM touched;

CREATE OR REPLACE TEMP TABLE summary_kinds AS
SELECT kind_id, host, status, kind_answer, size_limit, is_indexing, is_robots, is_whole_page FROM labelled_kinds;
