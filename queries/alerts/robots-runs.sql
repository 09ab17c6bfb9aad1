-- One host's fetches of robots.txt, as runs of like answers. A redirect that is followed at once by another fetch is
-- only a hop on the way to the answer. `bytes` is NULL where an answer does not show the file's size.
WITH fetches AS (
  SELECT
    time, status,
    CASE
      WHEN is_failure OR status = 429 OR status >= 500 THEN 'failure'
      WHEN answer IN ('good', 'redirect') THEN answer
      ELSE 'absent'
    END AS state,
    CASE WHEN has_body THEN bytes END AS bytes
  FROM alert_robots
  WHERE host_id = $host_id
  QUALIFY NOT (answer = 'redirect' AND coalesce(lead(time) OVER (ORDER BY time, answer <> 'redirect') - time <= 60000, false))
),
marked AS (
  SELECT *, (state, bytes) IS DISTINCT FROM lag((state, bytes)) OVER (ORDER BY time, state, bytes) AS is_new FROM fetches
)
SELECT
  state, bytes, mode(status) AS status, min(time) AS started, max(time) AS last, count(*) AS requests,
  CASE WHEN state = 'failure' THEN list(time ORDER BY time) ELSE [min(time)] END AS times
FROM (SELECT *, sum(is_new::INTEGER) OVER (ORDER BY time, state, bytes) AS run FROM marked)
GROUP BY run, state, bytes
ORDER BY run;
