-- The sizes at which, on some day, $urls pages of different sizes arrived. Pages that merely vary land all over the
-- neighbouring sizes too, so most of the arrivals within a fifth of the size must be at the size itself.
WITH bins AS (
  SELECT
    day, size_bin(bytes) AS bin, count(DISTINCT url_key) AS urls,
    quantile_disc(bytes, 0.5) AS size, quantile_disc(earlier, 0.9) / quantile_disc(earlier, 0.1) AS spread
  FROM alert_resized
  WHERE host_id = $host_id AND abs(bytes - earlier) > earlier * $change
  GROUP BY day, bin
),
peaks AS (
  SELECT *
  FROM bins
  WINDOW sizes AS (PARTITION BY day ORDER BY bin)
  QUALIFY spread > 1.1
    AND urls = max(urls) OVER (sizes RANGE BETWEEN 1 PRECEDING AND 1 FOLLOWING)
    AND sum(urls) OVER (sizes RANGE BETWEEN 1 PRECEDING AND 1 FOLLOWING)
      >= greatest($urls, 0.7 * sum(urls) OVER (sizes RANGE BETWEEN 10 PRECEDING AND 10 FOLLOWING))
)
SELECT arg_min(size, day) AS size FROM peaks GROUP BY bin ORDER BY sum(urls) DESC, bin;
