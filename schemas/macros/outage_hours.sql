-- The hours in which a host failed as a whole, so that a failure then says nothing about its URL. A small site has
-- too few requests in an hour, so its whole day counts too.
CREATE OR REPLACE MACRO outage_hours() AS TABLE
WITH hours AS (
  SELECT host, date_trunc('hour', slot) AS hour, sum(requests) AS crawled, sum(if(is_failure, requests, 0)) AS failed
  FROM selected_counts
  JOIN (FROM scoped_kinds WHERE googlebot_type IS DISTINCT FROM 'Page resource load') USING (kind_id)
  WHERE counted
  GROUP BY ALL
)
SELECT host, hour FROM hours WHERE failed >= greatest(3, crawled / 2)
UNION
SELECT host, unnest(range(day::TIMESTAMP, day + INTERVAL 1 DAY, INTERVAL 1 HOUR))
FROM (SELECT host, hour::DATE AS day FROM hours GROUP BY ALL HAVING sum(failed) >= greatest(3, sum(crawled) / 2));
