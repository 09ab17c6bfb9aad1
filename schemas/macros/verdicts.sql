-- `verdict_rows`, worked out once if the scope keeps it.
CREATE OR REPLACE MACRO verdicts() AS TABLE FROM query_table(kept_or('verdicts', 'verdict_rows'));
