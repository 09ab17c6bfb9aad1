-- The answers that can cost a URL its place in the index.
CREATE OR REPLACE MACRO is_bad(answer) AS is_failing(answer) OR answer IN ('refused', 'gone');
