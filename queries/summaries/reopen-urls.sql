-- A URL that has had trouble is gone through again from its earliest new or changed row, so its later entries in
-- url_answers go. Gives the stretches of time in which to write them anew, each of about $rows_at_once requests.
CREATE OR REPLACE TEMP TABLE reopened AS
WITH added AS NOT MATERIALIZED (
  SELECT url_key, ts, kind_id FROM halved_rows WHERE counted AND row_id >= getvariable('first_new_row')
),
troubled AS (
  SELECT url_key FROM added SEMI JOIN (FROM summary_kinds WHERE kind_answer <> 'good' OR is_robots) USING (kind_id)
  UNION SELECT url_key FROM url_answers
  UNION SELECT url_key FROM dropped_answers
  UNION SELECT url_key FROM touched
)
SELECT url_key, min(ts) AS changed
FROM (SELECT url_key, ts FROM added SEMI JOIN troubled USING (url_key) UNION ALL SELECT url_key, ts FROM touched)
GROUP BY url_key;

SET VARIABLE reopened_from = (SELECT min(changed) FROM reopened);

DELETE FROM url_answers USING reopened
WHERE ts >= getvariable('reopened_from') AND reopened.url_key = url_answers.url_key AND ts >= changed;

TRUNCATE touched;

SELECT epoch_ms(min(slot)) AS "from", epoch_ms(max(slot)) + 300000 AS "until"
FROM (
  SELECT slot, sum(sum(requests)) OVER (ORDER BY slot) // $rows_at_once::BIGINT AS stretch
  FROM slot_counts
  WHERE counted AND slot >= slot_of(getvariable('reopened_from'))
  GROUP BY slot
)
GROUP BY stretch
ORDER BY stretch;
