-- When each source has lines, as spans that do not overlap: for each host that has logs of its own, and under NULL for
-- the others. `read_at` is when the span's last line was read. Lines from $strays on have absurd dates.
WITH owners AS (
  SELECT DISTINCT source, host AS owner FROM log_spans UNION SELECT DISTINCT source, NULL FROM log_spans
),
spans AS (
  SELECT owners.source, owner, epoch_ms(started) AS started, epoch_ms(ended) AS ended, epoch_ms(read_at) AS read_at
  FROM owners
  JOIN log_spans ON log_spans.source = owners.source AND coalesce(host, owner) IS NOT DISTINCT FROM owner
  JOIN reads USING (read_id)
  WHERE epoch_ms(started) < coalesce($strays::BIGINT, 9e15)
),
marked AS (
  SELECT *, coalesce(started > max(ended) OVER earlier + $max_gap_ms, true) AS is_new
  FROM spans
  WINDOW earlier AS (PARTITION BY source, owner ORDER BY started, ended ROWS BETWEEN UNBOUNDED PRECEDING AND 1 PRECEDING)
)
SELECT source, owner, min(started) AS started, max(ended) AS ended, arg_max(read_at, ended) AS readAt
FROM (SELECT *, count_if(is_new) OVER (PARTITION BY source, owner ORDER BY started, ended) AS span FROM marked)
GROUP BY source, owner, span
ORDER BY started;
