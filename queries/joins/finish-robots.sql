-- Joins questions and answers for the view `robots`.
CREATE OR REPLACE TEMP TABLE kept_robots AS
SELECT host, url, crawler, coalesce(allowed, true) AS allowed, rule, line
FROM robots_questions
LEFT JOIN robots_answers USING (id);

DROP TABLE robots_questions;
DROP TABLE robots_answers;
