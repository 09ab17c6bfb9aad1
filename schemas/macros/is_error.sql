-- A 4xx or a failure.
CREATE OR REPLACE MACRO is_error(outcome) AS outcome NOT IN ('success', 'not-modified', 'redirect');
