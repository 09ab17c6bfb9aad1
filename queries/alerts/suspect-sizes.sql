-- The days on which `urls` more pages than usual had one size, give or take 2%. Usual is its share of the week before, or
-- without one that of the sizes around it.
WITH bins AS (
  SELECT id, urls, rise, day, size_bin, sum(pages) AS pages
  FROM size_counts
  JOIN judged ON judged.host IS NOT DISTINCT FROM host_of(size_counts.host)
  JOIN asks USING (host_id)
  WHERE is_asked(day::TIMESTAMP) AND day >= epoch_ms("from")
  GROUP BY ALL
),
days AS (
  SELECT
    id, day, sum(pages) AS total,
    sum(sum(pages)) OVER (PARTITION BY id ORDER BY day RANGE BETWEEN INTERVAL 7 DAYS PRECEDING AND INTERVAL 1 DAY PRECEDING) AS week
  FROM bins
  GROUP BY id, day
)
SELECT id, epoch_ms(day::TIMESTAMP) AS day, size_bin AS bin
FROM (
  SELECT
    *,
    coalesce(
      total * coalesce(sum(pages) OVER earlier, 0) / week,
      (sum(pages) OVER around - pages) / 20
    ) AS usual
  FROM bins
  JOIN days USING (id, day)
  WINDOW
    earlier AS (PARTITION BY id, size_bin ORDER BY day RANGE BETWEEN INTERVAL 7 DAYS PRECEDING AND INTERVAL 1 DAY PRECEDING),
    around AS (PARTITION BY id, day ORDER BY size_bin RANGE BETWEEN 10 PRECEDING AND 10 FOLLOWING)
)
-- Midnight can cut an incident in half, and so can the edge of a bin.
WHERE pages - usual >= greatest(urls / 3, rise / 3 * total, 0.25 * usual, 5 * sqrt(usual))
ORDER BY id, day, pages - usual DESC, bin;
