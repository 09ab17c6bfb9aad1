-- Readies a connection for exporting. Each exported table is read as dated_NAME, where `moment` decides a row's day.
-- Each thread buffers rows for each open file, so small buffers keep it within the memory limit.
SET SESSION partitioned_write_flush_threshold = 50000;

CREATE TEMP VIEW dated_crawl AS SELECT *, ts AS moment FROM crawl;
CREATE TEMP VIEW dated_requests AS SELECT *, ts AS moment FROM requests;
CREATE TEMP VIEW dated_visits AS SELECT *, hour AS moment FROM visits;
