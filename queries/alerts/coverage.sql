-- When each source has lines for each host, up to $at, as spans that do not overlap. A source through which Google
-- has crawled nothing has no known host, and is listed under NULL.
WITH covered AS MATERIALIZED (
  SELECT source, host, started, ended FROM coverage
),
spans AS (
  SELECT source, host, epoch_ms(started) AS started, least(epoch_ms(ended), $at) AS ended
  FROM (
    FROM covered
    UNION ALL
    SELECT source, NULL, started, ended FROM log_spans ANTI JOIN covered USING (source)
  )
  WHERE epoch_ms(started) <= $at
),
marked AS (
  SELECT *, coalesce(started > max(ended) OVER (earlier ROWS UNBOUNDED PRECEDING EXCLUDE CURRENT ROW), true) AS is_new
  FROM spans
  WINDOW earlier AS (PARTITION BY source, host ORDER BY started, ended)
),
merged AS (
  SELECT source, host, min(started) AS started, max(ended) AS ended
  FROM (SELECT *, sum(is_new::INTEGER) OVER (PARTITION BY source, host ORDER BY started, ended) AS span FROM marked)
  GROUP BY source, host, span
)
SELECT
  source,
  host,
  (SELECT min(layer) FROM kinds WHERE kinds.source = merged.source) AS layer,
  list([started, ended] ORDER BY started) AS spans
FROM merged
GROUP BY source, host
ORDER BY host, source;
