-- The summaries follow from the rows from $first_new_row on, and from those in `touched`, which were changed or removed.
-- Counts of new rows are added. A day on which an older row changed is counted afresh.
SET VARIABLE first_new_row = $first_new_row::BIGINT;
SET VARIABLE touched = (SELECT {'from': min(ts)::DATE::TIMESTAMP, 'until': (max(ts)::DATE + 1)::TIMESTAMP} FROM touched);

CREATE OR REPLACE TEMP TABLE stale_days AS SELECT DISTINCT ts::DATE AS day FROM touched;

CREATE OR REPLACE TEMP TABLE summary_kinds AS
SELECT kind_id, host, status, kind_answer, size_limit, is_indexing, is_robots, is_whole_page FROM labelled_kinds;
