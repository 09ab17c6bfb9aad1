-- Which old URLs of the redirect map do not lead straight to their new page?
SELECT
  host, verdict, url, visits, last_status, final_url, new_url,
  count(*) OVER by_host AS overall_faults,
  count(*) FILTER (verdict IN ('error', 'broken-target')) OVER by_host AS overall_broken,
  count(*) FILTER (verdict = 'unknown-target') OVER by_host AS overall_unready,
  count(*) FILTER (verdict IN ('to-home', 'wrong-target')) OVER by_host AS overall_astray,
  count(*) FILTER (verdict = 'not-redirected') OVER by_host AS overall_unmoved,
  count(*) FILTER (verdict IN ('temporary', 'chain')) OVER by_host AS overall_indirect,
  revisited AS overall_revisited,
  (sum(visits) OVER by_host)::BIGINT AS overall_visits
FROM (SELECT *, count(*) FILTER (verdict <> 'not-revisited') OVER (PARTITION BY host) AS revisited FROM verdicts())
WHERE EXISTS (FROM redirect_map) AND verdict NOT IN ('correct', 'not-revisited')
  AND (verdict <> 'unknown-target' OR new_error IS NOT NULL)
  -- A 410 for a URL that the map gives no successor is as planned.
  AND (new_url IS NOT NULL OR last_status IS DISTINCT FROM 410)
WINDOW by_host AS (PARTITION BY host)
QUALIFY is_shown(row_number() OVER (PARTITION BY host, verdict ORDER BY visits DESC, requests DESC, url))
ORDER BY host, place, visits DESC, requests DESC, url;
