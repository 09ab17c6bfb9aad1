-- Groups the rows that are alike and whose logs are linked through copies. Such a group has as many requests as the log
-- that has the most of its rows: two replicas can each have one, and a log joined from both then has two.
INSERT INTO candidates BY NAME
WITH edges AS MATERIALIZED (
  SELECT unnest([earlier_node, later_node]) AS node, unnest([later_node, earlier_node]) AS neighbour
  FROM links
  SEMI JOIN copies USING (earlier, later)
),
-- Two steps join the copies of one log, and the logs that were copied into one.
nearest AS MATERIALIZED (SELECT node, least(node, min(neighbour)) AS family FROM edges GROUP BY node),
families AS (
  SELECT edges.node, least(edges.node, min(family)) AS family
  FROM edges
  JOIN nearest ON nearest.node = neighbour
  GROUP BY edges.node
),
-- But a log that has a whole stretch of another more than once, as `grep >> file` leaves it, has no say.
restated AS (
  SELECT fuller_node AS node
  FROM links
  SEMI JOIN copies USING (earlier, later)
  SEMI JOIN (FROM links WHERE fuller_node IS NOT NULL) USING (earlier, later)
  QUALIFY fuller_node IS NOT NULL AND count(fuller_node) OVER (
    PARTITION BY earlier, later, is_visit ORDER BY earlier_node ROWS BETWEEN 3 PRECEDING AND 3 FOLLOWING
  ) > 3
),
members AS MATERIALIZED (
  SELECT
    key, log, host, CASE WHEN node IN (FROM restated) THEN 1 ELSE lines END AS lines,
    coalesce(family, node) AS grp, family IS NOT NULL AS is_linked
  FROM nodes
  LEFT JOIN families USING (node)
),
sizes AS (
  SELECT grp, max(lines) AS requests FROM (SELECT grp, log, sum(lines) AS lines FROM members GROUP BY ALL) GROUP BY grp
)
SELECT grp, requests, is_visit, row_id, alike.log, ts, url_key, alike.host, ip, verdict, duplicate
FROM alike
JOIN members ON members.key = alike.key AND members.log = alike.log AND members.host IS NOT DISTINCT FROM alike.host
JOIN sizes USING (grp)
WHERE request_key IS NULL AND (is_linked OR duplicate);
