-- Does Googlebot crawl from outside its main US ranges, and is it answered differently there?
WITH regions AS (
  SELECT
    host,
    -- Its addresses abroad are the small blocks in Google Cloud's 34.x and 35.x. Where its IPv6 blocks are is not published.
    CASE WHEN starts_with(ip, '34.') OR starts_with(ip, '35.') THEN 'outside the main US ranges' ELSE 'main US ranges' END
      AS region,
    count(*) AS requests,
    count(CASE WHEN is_failing(answer) OR answer = 'refused' OR status = 451 THEN 1 END) / count(*)
      AS refused_share,
    count(CASE WHEN answer = 'redirect' THEN 1 END) / count(*) AS redirected_share,
    min(ip) AS example_ip
  FROM selected_rows
  WHERE is_googlebot AND NOT contains(ip, ':')
  GROUP BY ALL
)
SELECT
  *,
  sum(requests) FILTER (region <> 'main US ranges') OVER by_host AS overall_requests,
  overall_requests / sum(requests) OVER by_host AS overall_share,
  coalesce(
    max(refused_share) FILTER (region = 'main US ranges' AND requests >= 10) OVER by_host
      >= 0.25 + 2 * max(refused_share) FILTER (region <> 'main US ranges') OVER by_host,
    false
  ) AS overall_us_refused
FROM regions
WINDOW by_host AS (PARTITION BY host)
QUALIFY overall_requests >= 10 AND (overall_share >= 0.02 OR overall_us_refused)
ORDER BY host, region;
