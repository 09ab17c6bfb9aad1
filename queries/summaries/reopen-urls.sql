-- A URL that has had trouble is gone through again from its earliest new or changed row, so its later entries in
-- url_answers go. Gives the stretches of time in which to write them anew, each of about $rows_at_once requests.
CREATE OR REPLACE TEMP TABLE changed_urls AS
SELECT url_key, min(ts) AS changed, bool_or(is_trouble) AS has_trouble
FROM (
  SELECT url_key, ts, kind_answer <> 'good' OR is_robots AS is_trouble
  FROM halved_rows JOIN summary_kinds USING (kind_id)
  WHERE counted AND row_id >= getvariable('first_new_row')
  UNION ALL
  SELECT url_key, ts, true FROM touched
)
GROUP BY url_key;

CREATE OR REPLACE TEMP TABLE reopened AS
SELECT url_key, changed FROM changed_urls WHERE has_trouble
UNION ALL
SELECT url_key, changed FROM changed_urls
SEMI JOIN (SELECT url_key FROM url_answers UNION ALL SELECT url_key FROM dropped_answers) USING (url_key)
WHERE has_trouble IS NOT TRUE;

DROP TABLE changed_urls;

SET VARIABLE reopened_from = (SELECT min(changed) FROM reopened);

DELETE FROM url_answers USING reopened
WHERE ts >= getvariable('reopened_from') AND reopened.url_key = url_answers.url_key AND ts >= changed;

TRUNCATE touched;

SELECT epoch_ms(min(slot)) AS "from", epoch_ms(max(slot)) + 300000 AS "until"
FROM (
  -- An answer that was not good is also written, with its URL, and takes several times the memory.
  SELECT slot, sum(sum(requests * if(kind_answer = 'good', 1, 4))) OVER (ORDER BY slot) // $rows_at_once::BIGINT AS stretch
  FROM slot_counts JOIN summary_kinds USING (kind_id)
  WHERE counted AND slot >= slot_of(getvariable('reopened_from'))
  GROUP BY slot
)
GROUP BY stretch
ORDER BY stretch;
