-- How many of the last 30 days' requests would each rule of this robots.txt have blocked? Takes --robots.
-- Days: 30
-- Joins: robots
WITH rules AS (
  SELECT host, rule, line, sum(requests) AS requests, count(DISTINCT url) AS urls, arg_max(url, (requests, url)) AS example
  FROM robots_blocked()
  GROUP BY host, rule, line
)
SELECT rules.host, rule, line, requests, requests / crawled AS share, urls, example
FROM rules
JOIN (SELECT host, count(*) AS crawled FROM selected_rows GROUP BY host) AS hosts
  ON hosts.host IS NOT DISTINCT FROM rules.host
ORDER BY requests DESC, rules.host, line;
