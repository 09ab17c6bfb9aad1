-- The times that each host's logs cover, and whether visits were counted in them. Where not, no visit means nothing.
CREATE OR REPLACE VIEW visit_coverage AS
WITH spans AS (
  SELECT
    log_spans.*,
    -- The scope's crawler may be of an operator whose visits we cannot tell.
    visits AND NOT list_contains(missing, 'referer') AND len(getvariable('selected_channels')::VARCHAR[]) IS DISTINCT FROM 0
      -- A source without one visit, beside clicks, has lost its referers on the way.
      AND (log_spans.source IN (SELECT source FROM visit_kinds) OR NOT EXISTS (FROM search_performance WHERE clicks > 0))
      AS is_counted
  FROM log_spans
  JOIN reads USING (read_id)
)
SELECT host, started, ended, is_counted FROM spans WHERE host IS NOT NULL
UNION ALL
SELECT hosts.host, started, ended, is_counted
FROM spans
JOIN (SELECT source, host FROM hosted_kinds UNION SELECT source, host_of(host) FROM visit_kinds) AS hosts USING (source)
WHERE spans.host IS NULL;
