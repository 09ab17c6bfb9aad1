-- When each source's logs cover each host that Google crawled through it. Spans can overlap.
CREATE OR REPLACE VIEW coverage AS
SELECT hosts.source, hosts.host, started, ended
FROM (
  SELECT DISTINCT source, host FROM hosted_kinds WHERE kind_id IN (SELECT kind_id FROM day_counts WHERE verdict = 1)
  UNION
  SELECT DISTINCT source, host FROM log_spans WHERE host IS NOT NULL
) AS hosts
JOIN log_spans
  ON log_spans.source = hosts.source AND (log_spans.host IS NULL OR log_spans.host = hosts.host);

COMMENT ON VIEW coverage IS 'The times that the logs cover, by source and host. Spans can overlap.';
COMMENT ON COLUMN coverage.source IS 'The name of the log source.';
COMMENT ON COLUMN coverage.host IS 'The host name.';
COMMENT ON COLUMN coverage.started IS 'The first line of the span, from any client, in UTC.';
COMMENT ON COLUMN coverage.ended IS 'The last line of the span, in UTC.';
