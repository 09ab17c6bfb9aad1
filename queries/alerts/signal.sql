-- When a host gave the `answer` that a rule counts, by half minutes. `turned` counts only URLs that used to answer, and
-- `once` counts each only as it turns. A `start` is a URL that had not been giving that answer, and a request is `fresh`
-- unless its URL has given it for hours. `low` and `high` stand for two of the URLs.
SELECT
  id,
  min(time) AS time,
  max(time) AS last,
  count(*) AS bad,
  count_if(is_googlebot AND NOT is_robots) AS googlebot,
  count_if(coalesce(since > time - 6 * 3600000, true)) AS fresh,
  count(DISTINCT url_key) FILTER (coalesce(since = time, true)) AS starts,
  min(url_key % 2147483647) AS low,
  max(url_key % 2147483647) AS high,
  min(coalesce(status, 0)) AS status
FROM judged_answers
JOIN asks USING (host_id, answer)
WHERE is_asked(ts) AND time >= "from"
  AND (is_failing(answer) OR since IS NOT NULL) AND (used_to_answer OR NOT turned) AND (since = time OR NOT once)
GROUP BY id, time // 30000
ORDER BY id, 2;
