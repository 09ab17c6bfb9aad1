-- The exported columns that come from the kinds and have few values. Every file lists all values of an enum.
SELECT label
FROM (
  UNPIVOT (
    SELECT count(DISTINCT COLUMNS([
      'source', 'layer', 'host', 'crawler', 'user_agent', 'method', 'scheme', 'protocol', 'content_type', 'cache_status',
      'edge_action', 'outcome', 'response', 'file_type', 'googlebot_type'
    ]))
    FROM kept_scoped_kinds
  ) ON COLUMNS(*) INTO NAME label VALUE variety
)
WHERE variety <= 2000;
