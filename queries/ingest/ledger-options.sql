-- Each set of options in the ledger, in the order that ledger-reads.sql numbers them, and how far its source was read.
-- That goes by the lines and not by the clock: a run that was stopped while catching up has not reached its own time.
WITH newest AS (
  SELECT log_spans.source, max(least(ended, read_at)) AS read_to FROM log_spans JOIN reads USING (read_id) GROUP BY ALL
)
SELECT options, source, read_to
FROM (SELECT DISTINCT options, source FROM reads) LEFT JOIN newest USING (source)
ORDER BY options;
