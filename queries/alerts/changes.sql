-- Keeps a checksum of all that the rules read for each day, and gives the first day that has changed since the last was saved.
CREATE TEMP TABLE day_checksums AS
SELECT day, sum(checksum) AS checksum
FROM (
  SELECT day, hash(kind_id, verdict, counted, requests, checksum, first_request, last_request) AS checksum FROM day_counts
  UNION ALL SELECT started::DATE, hash(source, host, started) FROM log_spans
  UNION ALL SELECT ended::DATE, hash(source, host, ended, 1) FROM log_spans
  UNION ALL SELECT ts::DATE, hash(read_id, line_offset) FROM rejected_lines WHERE ts IS NOT NULL
  UNION ALL SELECT slot::DATE, hash(read_id, slot, sampled) FROM visitor_counts WHERE NOT duplicate
)
GROUP BY day;

SELECT epoch_ms(min(day)::TIMESTAMP) AS changed
FROM day_checksums FULL JOIN judged_days USING (day)
WHERE day_checksums.checksum IS DISTINCT FROM judged_days.checksum;
