-- How a `section` answered Googlebot, by slots: well, or with an `answer` that its URL began to give from `since_from` on.
WITH answered AS (
  SELECT id, epoch_ms(slot) AS time, requests, is_good
  FROM judged_counts
  JOIN asked_days USING (host_id, section)
  WHERE is_asked(slot) AND day = slot::DATE AND counted AND is_indexing AND NOT needs_urls
  UNION ALL
  SELECT id, epoch_ms(slot), 1, answer_at(kind_answer, size_limit, bytes) = 'good'
  FROM judged_rows
  JOIN asked_days USING (host_id)
  WHERE $needs_urls AND is_asked(ts) AND day = ts::DATE AND counted AND is_indexing AND needs_urls
    AND list_contains(sections_of(host, url), asked_days.section)
),
bad AS (
  SELECT
    id, time // 300000 * 300000 AS time, count(*) AS bad, count_if(since = judged_answers.time) AS starts,
    count_if(since = judged_answers.time AND used_to_answer) AS turned
  FROM judged_answers
  JOIN asked_days USING (host_id, answer)
  WHERE is_asked(ts) AND day = ts::DATE AND since >= since_from AND list_contains(sections_of(host, url), section)
  GROUP BY 1, 2
)
SELECT id, time, requests, good, bad, starts, turned
FROM (SELECT id, time, sum(requests) AS requests, sum(if(is_good, requests, 0)) AS good FROM answered GROUP BY ALL)
LEFT JOIN bad USING (id, time)
ORDER BY id, time;
