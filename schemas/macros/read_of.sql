-- The read that a log_edition() belongs to.
CREATE OR REPLACE MACRO read_of(log) AS (log // 1048576)::INTEGER;
