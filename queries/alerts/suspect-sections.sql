-- The days on which unusually many URLs of one section began to give an `answer`. No hour counts for more than five, so
-- that a short outage makes no busy section a suspect. A deeper folder takes more URLs, as it may be one product's.
WITH hours AS (
  SELECT id, section, time // 86400000 AS day, count(*) AS requests, least(5, count_if(since = time)) AS starts
  FROM (
    SELECT id, time, since, unnest(sections_of(host, url)) AS section
    FROM judged_answers
    JOIN asks USING (host_id, answer)
    WHERE is_asked(ts) AND time >= "from" AND since > time - 2 * 86400000 AND (used_to_answer OR NOT turned)
  )
  GROUP BY id, section, day, time // 3600000
),
days AS (
  SELECT id, section, day, sum(requests) AS requests, sum(starts) AS starts FROM hours GROUP BY ALL
)
SELECT id, section, day * 86400000 AS day, sum(days.requests) OVER lately AS requests
FROM days
WINDOW
  lately AS (PARTITION BY id, section ORDER BY days.day RANGE 1 PRECEDING),
  earlier AS (PARTITION BY id, section ORDER BY days.day RANGE BETWEEN 26 PRECEDING AND 2 PRECEDING)
QUALIFY sum(starts) OVER lately
  >= if(regexp_matches(section, '^/.*/.*/'), 5, 2) + 3 * coalesce(sum(starts) OVER earlier, 0) * 2 / 25
ORDER BY id, days.day, section;
