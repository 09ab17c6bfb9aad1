-- What the filter bar offers: the hosts that were crawled, the busiest first, and the crawlers that came.
SELECT
  (SELECT coalesce(list(host ORDER BY requests DESC, host), []) FROM (
    SELECT host, sum(requests) AS requests FROM day_counts JOIN kinds USING (kind_id) WHERE verdict = 1 GROUP BY host
  )) AS hosts,
  (SELECT coalesce(list(DISTINCT crawler ORDER BY crawler), []) FROM kinds WHERE crawler IS NOT NULL) AS crawlers;
