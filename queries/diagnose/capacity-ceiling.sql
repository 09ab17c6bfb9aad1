-- Does Google spend about the same time on the host each day, so that slower answers mean fewer requests?
WITH days AS (
  SELECT host, day, requests, avg_response_ms
  FROM host_days()
  WHERE avg_response_ms > 0
  -- The first and last days are rarely whole.
  QUALIFY day > min(day) OVER (PARTITION BY host) AND day < max(day) OVER (PARTITION BY host)
),
rated AS (
  SELECT *, ln(avg_response_ms) > avg(ln(avg_response_ms)) OVER (PARTITION BY host) AS is_slow FROM days
),
capped AS (
  SELECT
    host,
    avg(requests) FILTER (is_slow) AS overall_slow_requests,
    avg(avg_response_ms) FILTER (is_slow) AS overall_slow_ms,
    avg(requests) FILTER (NOT is_slow) AS overall_fast_requests,
    avg(avg_response_ms) FILTER (NOT is_slow) AS overall_fast_ms,
    median(requests * avg_response_ms) / 1000 AS overall_connection_seconds
  FROM rated
  GROUP BY host
  -- Under a fixed allowance of time the slope is -1. The last test is Student's t beyond 5, so that the noise of a few
  -- days cannot pass for it.
  HAVING count(*) FILTER (is_slow) >= 3 AND count(*) FILTER (NOT is_slow) >= 2
    AND overall_slow_ms >= 1.3 * overall_fast_ms AND max(requests) >= 50
    AND regr_slope(ln(requests), ln(avg_response_ms)) BETWEEN -1.5 AND -0.6
    AND regr_r2(ln(requests), ln(avg_response_ms)) >= greatest(0.6, 25 / (23 + count(*)))
)
SELECT
  rated.host, day, requests, round(avg_response_ms) AS avg_response_ms,
  round(requests * rated.avg_response_ms / 1000) AS connection_seconds, capped.* EXCLUDE (host)
FROM rated
JOIN capped ON capped.host IS NOT DISTINCT FROM rated.host
QUALIFY is_shown(row_number() OVER (PARTITION BY rated.host, is_slow ORDER BY day DESC))
ORDER BY rated.host, day;
