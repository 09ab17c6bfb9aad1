-- What became of the URLs that began to give an `answer` between `from` and `turned_until`: by slots, how often they gave
-- it, how often one gave it again, and how many then answered well.
WITH bad AS MATERIALIZED (
  SELECT id, until, url_key, time, since
  FROM judged_answers
  JOIN asked_days USING (host_id, answer)
  WHERE is_asked(ts) AND day = ts::DATE AND time < until AND since >= "from" AND since < turned_until
    AND (used_to_answer OR NOT turned) AND (section IS NULL OR list_contains(sections_of(host, url), section))
),
healed AS (
  SELECT id, min(good.time) AS time
  FROM (SELECT id, until, url_key, max(time) AS last FROM bad GROUP BY id, until, url_key, since) AS streaks
  JOIN (SELECT url_key, time FROM judged_answers WHERE is_asked(ts) AND answer = 'good') AS good USING (url_key)
  WHERE good.time > last AND good.time < until
  GROUP BY id, url_key, last
)
SELECT id, time // 300000 * 300000 AS time, sum(bad) AS bad, sum(starts) AS starts, sum(healed) AS healed, max(last) AS last
FROM (
  SELECT id, time, 1 AS bad, (since = time)::INTEGER AS starts, 0 AS healed, time AS last FROM bad
  UNION ALL
  SELECT id, time, 0, 0, 1, NULL FROM healed
)
GROUP BY ALL
ORDER BY id, 2;
