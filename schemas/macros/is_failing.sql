-- The answers after which Google slows down.
CREATE OR REPLACE MACRO is_failing(answer) AS answer IN ('server-error', 'rate-limited', 'timeout');
