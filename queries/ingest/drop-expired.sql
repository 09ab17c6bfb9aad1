-- Drops everything from before the day $cut. The ledger stays, so that its logs are not read again. So does what later
-- requests are judged by: each URL's first crawl, and the bad answers that no good one had ended.
SET VARIABLE cut = $cut::DATE::TIMESTAMP;

MERGE INTO dropped_urls AS kept
USING (
  SELECT url_key, first_rank, CASE WHEN first_good < getvariable('cut') THEN first_good END AS first_good
  FROM url_states
  WHERE rank_time(first_rank) < getvariable('cut')
) AS expired USING (url_key)
WHEN MATCHED AND (expired.first_rank, expired.first_good) IS DISTINCT FROM (kept.first_rank, kept.first_good) THEN UPDATE
WHEN NOT MATCHED THEN INSERT BY NAME;

UPDATE url_states SET first_row_id = NULL, first_kind_id = NULL
WHERE first_row_id IS NOT NULL AND rank_time(first_rank) < getvariable('cut');

CREATE OR REPLACE TEMP TABLE unhealed AS
WITH expired AS (
  SELECT ts, url_key, answer, since, row_id FROM url_answers WHERE since IS NOT NULL AND ts < getvariable('cut')
  UNION ALL
  SELECT ts, url_key, answer, since, 0 FROM dropped_answers
)
SELECT url_key, answer, max(ts) AS ts, max(since) AS since
FROM (FROM expired QUALIFY count_if(answer = 'good') OVER (PARTITION BY url_key ORDER BY ts DESC, row_id DESC) = 0)
GROUP BY url_key, answer;

DELETE FROM dropped_answers;
INSERT INTO dropped_answers BY NAME FROM unhealed;

DELETE FROM request_rows WHERE ts < getvariable('cut');
DELETE FROM open_lines WHERE ts < getvariable('cut');
DELETE FROM url_answers WHERE ts < getvariable('cut');
DELETE FROM slot_counts WHERE slot < getvariable('cut');
DELETE FROM day_counts WHERE day < getvariable('cut');
DELETE FROM size_counts WHERE day < getvariable('cut');
DELETE FROM rejected_lines WHERE ts < getvariable('cut');
DELETE FROM visitor_counts WHERE slot < getvariable('cut');
DELETE FROM visit_rows WHERE hour < getvariable('cut');
DELETE FROM detections WHERE last < getvariable('cut');
DELETE FROM judged_days WHERE day < getvariable('cut');
DELETE FROM log_spans WHERE ended < getvariable('cut');
UPDATE log_spans SET started = getvariable('cut') WHERE started < getvariable('cut');
