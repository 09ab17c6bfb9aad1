-- The fetches of robots.txt, as runs of like answers. A redirect that is followed at once by another fetch is only a hop
-- on the way to the answer. `bytes` is NULL where an answer does not show the file's size.
WITH fetches AS (
  SELECT
    id, time, status,
    CASE
      WHEN is_failing(answer) OR status = 429 OR status >= 500 THEN 'failure'
      WHEN answer IN ('good', 'redirect') THEN answer
      ELSE 'absent'
    END AS state,
    CASE WHEN has_body THEN bytes END AS bytes
  FROM judged_answers
  JOIN asks USING (host_id)
  WHERE is_asked(ts) AND time >= "from" AND is_robots
  QUALIFY NOT (answer = 'redirect'
    AND coalesce(lead(time) OVER (PARTITION BY id ORDER BY time, answer <> 'redirect') - time <= 60000, false))
),
marked AS (
  SELECT *, (state, bytes) IS DISTINCT FROM lag((state, bytes)) OVER (PARTITION BY id ORDER BY time, state, bytes) AS is_new
  FROM fetches
)
SELECT id, state, bytes, arg_min(status, time) AS status, min(time) AS started, max(time) AS last, count(*) AS requests
FROM (SELECT *, count_if(is_new) OVER (PARTITION BY id ORDER BY time, state, bytes) AS run FROM marked)
GROUP BY id, run, state, bytes
ORDER BY id, run;
