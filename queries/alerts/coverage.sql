-- When each source has lines, up to $at, as spans that do not overlap, and the hosts for which that holds. Hosts
-- without a log of their own share one row, since a server may have hundreds. A source through which Google has crawled
-- nothing has no known host, and is listed under NULL.
WITH served AS (
  SELECT source, host, CASE WHEN has_own_log THEN host END AS scope
  FROM (SELECT DISTINCT source FROM log_spans)
  LEFT JOIN (SELECT DISTINCT source, host FROM coverage) USING (source)
  LEFT JOIN (SELECT DISTINCT source, host, true AS has_own_log FROM log_spans) USING (source, host)
),
scopes AS MATERIALIZED (
  SELECT source, scope, list(host ORDER BY host) AS hosts, row_number() OVER (ORDER BY source, scope) AS scope_id
  FROM served
  GROUP BY source, scope
),
spans AS (
  SELECT scope_id, epoch_ms(started) AS started, least(epoch_ms(ended), $at) AS ended
  FROM scopes JOIN log_spans USING (source)
  WHERE coalesce(host, scope) IS NOT DISTINCT FROM scope AND epoch_ms(started) <= $at
),
marked AS (
  SELECT *, coalesce(started > max(ended) OVER (earlier ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW), true) AS is_new
  FROM spans
  WINDOW earlier AS (PARTITION BY scope_id ORDER BY started, ended)
),
merged AS (
  SELECT scope_id, min(started) AS started, max(ended) AS ended
  FROM (SELECT *, sum(is_new::INTEGER) OVER (PARTITION BY scope_id ORDER BY started, ended) AS span FROM marked)
  GROUP BY scope_id, span
)
SELECT source, hosts, layer, spans
FROM scopes
JOIN (SELECT scope_id, list([started, ended] ORDER BY started) AS spans FROM merged GROUP BY scope_id) USING (scope_id)
LEFT JOIN (SELECT source, min(layer) AS layer FROM hosted_kinds GROUP BY source) USING (source)
ORDER BY scope_id;
