-- The URLs that failed `failures` times running over `length` milliseconds, within `reach` of their first failure. An hour
-- in which much of the host failed does not count: that is an outage.
WITH failed AS MATERIALIZED (
  SELECT id, host_id, failures, length, reach, url_key, time, since, used_to_answer
  FROM judged_answers
  JOIN asks USING (host_id)
  WHERE is_asked(ts) AND is_failing(answer) AND since >= "from"
),
repeating AS MATERIALIZED (
  FROM failed QUALIFY count(*) OVER (PARTITION BY url_key, since) >= failures
),
outages AS (
  SELECT host_id, epoch_ms(slot) // 3600000 AS hour
  FROM judged_counts
  SEMI JOIN repeating ON repeating.host_id = judged_counts.host_id AND time // 3600000 = epoch_ms(slot) // 3600000
  WHERE is_asked(slot) AND counted
  GROUP BY ALL
  HAVING sum(requests) FILTER (is_failing(kind_answer)) >= greatest(11, 0.3 * sum(requests))
),
streaks AS (
  SELECT
    id, url_key, since, bool_or(used_to_answer) AS usedToAnswer, max(time) AS last,
    list(time ORDER BY time) FILTER (time <= since + reach AND hour IS NULL)[:200] AS times
  FROM repeating
  LEFT JOIN outages ON outages.host_id = repeating.host_id AND hour = time // 3600000
  GROUP BY id, url_key, since, failures, length
  HAVING len(times) >= least(failures, 200)
    AND max(time) FILTER (time <= since + reach AND hour IS NULL) - times[1] >= length
)
SELECT id, since, last, usedToAnswer, times, good.time AS healed
FROM streaks
ASOF LEFT JOIN (SELECT url_key, time FROM judged_answers WHERE is_asked(ts) AND answer = 'good') AS good
  ON good.url_key = streaks.url_key AND good.time > last
ORDER BY id, since, streaks.url_key;
