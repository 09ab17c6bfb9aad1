-- Empties the summaries, so that they can be built from all rows.
CREATE OR REPLACE TEMP TABLE touched (url_key BIGINT, ts TIMESTAMP);
TRUNCATE slot_counts;
TRUNCATE day_counts;
TRUNCATE size_counts;
TRUNCATE url_states;
TRUNCATE url_answers;
TRUNCATE judged_hosts;
