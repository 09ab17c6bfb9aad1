-- Brings slot_counts, day_counts and size_counts up to date.
CREATE OR REPLACE TEMP VIEW uncounted AS
FROM slot_rows WHERE row_id >= getvariable('first_new_row') AND row_id < getvariable('middle_row')
UNION ALL
FROM slot_rows WHERE row_id >= getvariable('middle_row')
UNION ALL
FROM slot_rows SEMI JOIN stale_days ON day = ts::DATE
WHERE ts >= getvariable('touched')."from" AND ts < getvariable('touched')."until" AND row_id < getvariable('first_new_row');

CREATE OR REPLACE TEMP TABLE new_slots AS
SELECT
  slot, kind_id, section, verdict, counted, size_reached, count(*)::INTEGER AS requests, sum(bytes)::BIGINT AS bytes,
  sum(timed)::INTEGER AS timed, sum(total_ms)::BIGINT AS total_ms, sum(log_ms)::BIGINT AS log_ms, min(ts) AS first_request,
  max(ts) AS last_request, sum(line_hash)::BIGINT AS checksum
FROM uncounted
GROUP BY ALL;

DELETE FROM slot_counts
WHERE slot >= getvariable('touched')."from" AND slot < getvariable('touched')."until" AND slot::DATE IN (FROM stale_days);
-- In order, so that a query for a period reads only its part of the table.
INSERT INTO slot_counts BY NAME SELECT * EXCLUDE (checksum) FROM new_slots ORDER BY slot;

DELETE FROM day_counts WHERE day IN (FROM stale_days);
MERGE INTO day_counts AS stored
USING (
  SELECT
    slot::DATE AS day, kind_id, verdict, counted, sum(requests) AS requests, sum(checksum) AS checksum,
    min(first_request) AS first_request, max(last_request) AS last_request
  FROM new_slots
  GROUP BY ALL
) AS added USING (day, kind_id, verdict, counted)
WHEN MATCHED THEN UPDATE SET
  requests = stored.requests + added.requests, checksum = stored.checksum + added.checksum,
  first_request = least(stored.first_request, added.first_request), last_request = greatest(stored.last_request, added.last_request)
WHEN NOT MATCHED THEN INSERT BY NAME;

DELETE FROM size_counts WHERE day IN (FROM stale_days);
MERGE INTO size_counts AS stored
USING (
  SELECT day, host, size_bin, sum(pages) AS pages
  FROM (SELECT ts::DATE AS day, kind_id, size_bin(bytes) AS size_bin, count(*) AS pages FROM uncounted WHERE counted AND bytes > 0 GROUP BY ALL)
  JOIN summary_kinds USING (kind_id)
  WHERE is_whole_page
  GROUP BY ALL
) AS added ON added.day = stored.day AND added.host IS NOT DISTINCT FROM stored.host AND added.size_bin = stored.size_bin
WHEN MATCHED THEN UPDATE SET pages = stored.pages + added.pages
WHEN NOT MATCHED THEN INSERT BY NAME;

DROP TABLE new_slots;
