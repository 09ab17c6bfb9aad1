-- When each source last had a line rejected.
SELECT source, epoch_ms(max(ts)) AS last FROM rejected_lines JOIN reads USING (read_id) WHERE ts IS NOT NULL GROUP BY source;
