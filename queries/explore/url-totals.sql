SELECT
  count(*) AS urls, coalesce(sum(requests), 0) AS requests, count(DISTINCT host) AS hosts,
  [name FOR name IN [
    if(sum(timed) > 0, 'avg_response_ms', NULL), if(count(visits) > 0, 'visits', NULL),
    if(count(clicks) > 0, 'clicks', NULL), if(count(depth) > 0, 'depth', NULL), if(count(inlinks) > 0, 'inlinks', NULL),
    if(count(indexability) > 0, 'indexability', NULL)
  ] IF name IS NOT NULL] AS known
FROM chosen;
