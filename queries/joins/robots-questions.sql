-- A batch of the URLs to judge.
SELECT id, host, crawler, url FROM robots_questions WHERE id >= $first AND id < $first + $count;
