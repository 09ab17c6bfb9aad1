-- Readies a connection for exporting.
-- Each thread buffers rows for each open file, so small buffers keep it within the memory limit.
SET SESSION partitioned_write_flush_threshold = 50000;

-- The days that each host's logs cover, without which a reader could not tell "no crawl" from "no logs".
CREATE OR REPLACE TEMP TABLE covered_days AS
SELECT DISTINCT host, unnest(days_between(started, ended))::TIMESTAMP AS ts FROM coverage;
