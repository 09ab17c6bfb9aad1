-- `host_day_sums`, worked out once if the scope keeps it.
CREATE OR REPLACE MACRO host_days() AS TABLE FROM query_table(kept_or('host_days', 'host_day_sums'));
