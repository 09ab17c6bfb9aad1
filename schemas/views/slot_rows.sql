-- Each stored request as a row of `slot_counts` that counts only it.
CREATE OR REPLACE VIEW slot_rows AS
SELECT
  slot_of(ts) AS slot, kind_id, CASE WHEN verdict = 1 THEN section_of(path) END AS section, verdict, counted,
  CASE WHEN bytes >= 64e6 THEN 64000000 WHEN bytes >= 15e6 THEN 15000000 WHEN bytes >= 2e6 THEN 2000000 ELSE 0 END
    AS size_reached,
  1 AS requests, bytes, (duration_ms IS NOT NULL)::INTEGER AS timed, duration_ms AS total_ms,
  (100 * ln(greatest(duration_ms, 1) + 0 * duration_ms))::INTEGER AS log_ms, ts AS first_request, ts AS last_request,
  ts, row_id, line_hash, concat_ws('?', path, query) AS url
FROM filtered_rows
WHERE NOT duplicate;
