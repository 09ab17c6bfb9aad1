-- Brings url_answers up to date. A URL that has had trouble is gone through again from its earliest new or changed row,
-- starting in the state that its earlier entries left it in.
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

INSERT INTO url_answers BY NAME
WITH later AS MATERIALIZED (
  SELECT
    url_key, ts, row_id, is_indexing, is_robots,
    answer_at(kind_answer, size_limit, bytes)::ENUM('good', 'redirect', 'gone', 'refused', 'rate-limited', 'server-error', 'timeout') AS answer
  FROM halved_rows
  JOIN reopened USING (url_key)
  JOIN (FROM summary_kinds WHERE kind_answer <> 'declined') USING (kind_id)
  WHERE counted AND ts >= getvariable('reopened_from') AND ts >= changed
),
earlier AS (
  SELECT url_key, answer, max(ts) AS ts, arg_max(row_id, (ts, row_id)) AS place, max(since) AS since
  FROM url_answers
  JOIN reopened USING (url_key)
  WHERE since IS NOT NULL AND ts < changed
  GROUP BY url_key, answer
  UNION ALL
  SELECT url_key, answer, ts, 0, since FROM dropped_answers SEMI JOIN reopened USING (url_key)
),
-- Any other answer ends a streak of failures. Only a good one ends a streak of another kind.
streaks AS (
  SELECT
    *, is_failing(answer) AS is_failure,
    if(is_failure, count_if(NOT is_failure) OVER newest_first, count_if(answer = 'good') OVER newest_first) AS streak
  FROM (
    SELECT url_key, ts, row_id AS place, answer, ts AS since, true AS is_new FROM later WHERE is_indexing
    UNION ALL
    SELECT url_key, ts, place, answer::ENUM('good', 'redirect', 'gone', 'refused', 'rate-limited', 'server-error', 'timeout'), since, false FROM earlier
  )
  WINDOW newest_first AS (PARTITION BY url_key ORDER BY ts DESC, place DESC ROWS UNBOUNDED PRECEDING)
  QUALIFY answer <> 'good' OR lead(answer) OVER newest_first <> 'good'
),
chosen AS (
  SELECT place AS row_id, answer, min(since) OVER (PARTITION BY url_key, streak, if(is_failure, NULL, answer)) AS since
  FROM streaks
  QUALIFY is_new
  UNION ALL
  SELECT row_id, answer, NULL FROM later WHERE NOT is_indexing AND (is_robots OR is_failing(answer))
)
SELECT
  ts, row_id, url_key, kind_id, concat_ws('?', path, query) AS url, bytes, answer::VARCHAR AS answer, since,
  since IS NOT NULL AND coalesce(first_good < ts, false) AS used_to_answer
FROM halved_rows
JOIN chosen USING (row_id)
JOIN (SELECT url_key, first_good FROM url_states SEMI JOIN reopened USING (url_key)) USING (url_key)
WHERE ts >= getvariable('reopened_from')
ORDER BY ts;

TRUNCATE touched;
