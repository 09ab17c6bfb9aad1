-- Writes the reopened URLs' answers from $from to $until. Each starts in the state that its earlier entries left it in.
SET VARIABLE stretch = {'from': greatest(epoch_ms($from::BIGINT), getvariable('reopened_from')), 'until': epoch_ms($until::BIGINT)};
CREATE OR REPLACE TEMP VIEW stretch_rows AS
FROM halved_rows WHERE ts >= getvariable('stretch')."from" AND ts < getvariable('stretch')."until";

-- DuckDB takes rows that are not yet committed for none, and would plan one statement so that it holds them all at once.
CREATE OR REPLACE TEMP TABLE later AS
SELECT
  url_key, ts, row_id, is_indexing, is_robots,
  answer_at(kind_answer, size_limit, bytes)::ENUM('good', 'redirect', 'gone', 'refused', 'rate-limited', 'server-error', 'timeout') AS answer
FROM stretch_rows
JOIN reopened USING (url_key)
JOIN (FROM summary_kinds WHERE kind_answer <> 'declined') USING (kind_id)
WHERE counted AND ts >= changed;

CREATE OR REPLACE TEMP TABLE chosen AS
WITH earlier AS (
  SELECT url_key, answer, max(ts) AS ts, arg_max(row_id, (ts, row_id)) AS place, max(since) AS since
  FROM url_answers
  SEMI JOIN later USING (url_key)
  WHERE since IS NOT NULL
  GROUP BY url_key, answer
  UNION ALL
  SELECT url_key, answer, ts, 0, since FROM dropped_answers SEMI JOIN later USING (url_key)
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
)
SELECT place AS row_id, answer, min(since) OVER (PARTITION BY url_key, streak, if(is_failure, NULL, answer)) AS since
FROM streaks
QUALIFY is_new
UNION ALL
SELECT row_id, answer, NULL FROM later WHERE NOT is_indexing AND (is_robots OR is_failing(answer));

INSERT INTO url_answers BY NAME
SELECT
  ts, row_id, url_key, kind_id, concat_ws('?', path, query) AS url, bytes, answer::VARCHAR AS answer, since,
  since IS NOT NULL AND coalesce(first_good < ts, false) AS used_to_answer
FROM stretch_rows
JOIN chosen USING (row_id)
JOIN (SELECT url_key, first_good FROM url_states SEMI JOIN later USING (url_key)) USING (url_key)
ORDER BY ts;

DROP TABLE later;
DROP TABLE chosen;
