-- A batch of the URLs to judge.
SELECT id, host, coalesce(robots_token, crawler), url
FROM robots_questions
LEFT JOIN crawler_facts USING (crawler)
WHERE id >= $first AND id < $first + $count;
