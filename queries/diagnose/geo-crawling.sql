-- Does Googlebot crawl from outside its main US ranges, and is it answered differently there?
-- Its addresses abroad are the small blocks in Google Cloud's 34.x and 35.x. Where its IPv6 blocks are is not published.
WITH abroad AS (
  SELECT host
  FROM period_rows
  JOIN hosted_kinds USING (kind_id)
  WHERE ip BETWEEN '34.' AND '35/' AND ip[3] = '.'
  GROUP BY host
  HAVING count(*) >= 10
),
sums AS (
  SELECT kind_id, ip, count(*) AS times
  FROM period_rows
  WHERE kind_id IN (SELECT kind_id FROM hosted_kinds AS kinds JOIN abroad ON abroad.host IS NOT DISTINCT FROM kinds.host)
  GROUP BY ALL
),
regions AS (
  SELECT
    host,
    CASE WHEN starts_with(ip, '34.') OR starts_with(ip, '35.') THEN 'outside the main US ranges' ELSE 'main US ranges' END
      AS region,
    sum(times) AS requests,
    sum(if(is_failing(kind_answer) OR kind_answer = 'refused' OR status = 451, times, 0)) / requests AS refused_share,
    sum(if(kind_answer = 'redirect', times, 0)) / requests AS redirected_share,
    min(ip) AS example_ip
  FROM sums
  JOIN scoped_kinds USING (kind_id)
  WHERE is_googlebot AND is_selected_host(host) AND NOT contains(ip, ':')
  GROUP BY host, region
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
