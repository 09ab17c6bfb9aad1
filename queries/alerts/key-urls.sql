-- The streaks in which a key URL did not answer well. The good answer that ends one numbers it.
WITH answers AS (
  SELECT id, url, time, since, answer, status, used_to_answer,
    min(CASE WHEN answer = 'good' THEN time END) OVER (PARTITION BY url_key ORDER BY ts DESC, row_id DESC) AS healed
  FROM judged_answers
  JOIN asks USING (host_id)
  WHERE is_asked(ts) AND time >= "from" AND since IS NOT NULL
    AND regexp_matches(host_id || ' ' || url, getvariable('key_urls')::VARCHAR)
)
SELECT
  id, url, healed, min(since) AS since, max(time) AS last, count(*) AS requests, bool_or(used_to_answer) AS usedToAnswer,
  arg_min(answer, time) AS answer, arg_min(status, time) AS status
FROM answers
WHERE answer <> 'good'
GROUP BY id, url, healed
ORDER BY id, since, url;
