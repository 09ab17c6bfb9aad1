-- Readies a session for exporting.
-- Each thread buffers rows for each open file, so small buffers and few threads keep it within the memory limit.
SET partitioned_write_flush_threshold = 50000;
SET threads = least(current_setting('threads'), 4);

-- The days that each host's logs cover, without which a reader could not tell "no crawl" from "no logs".
CREATE OR REPLACE TEMP TABLE covered_days AS
SELECT DISTINCT host, unnest(days_between(started, ended))::TIMESTAMP AS ts FROM coverage;
