-- Could Google fetch robots.txt and reach the server? As in Search Console, each day is judged by its failure rate,
-- and a problem is "last week" when it lies within the last 7 days of data. `failures` and `answers` are totals.
WITH days AS (
  SELECT
    host,
    CASE WHEN is_robots THEN 'robots.txt fetch' ELSE 'Server connectivity' END AS category,
    day,
    sum(CASE WHEN is_failure THEN requests ELSE 0 END) AS failures,
    -- A 404 for robots.txt is a good answer: there are no rules. A redirect is no answer yet.
    sum(CASE WHEN is_failure OR (is_robots AND outcome = 'redirect') THEN 0 ELSE requests END) AS answers
  FROM crawl_days
  WHERE requests > 0
  GROUP BY 1, 2, 3
),
judged AS (
  SELECT
    *,
    CASE category
      -- Failing once and then answering is ordinary, also where robots.txt is fetched once a day.
      WHEN 'robots.txt fetch' THEN (failures >= 2 AND failures >= 0.1 * (failures + answers))
        OR (answers = 0 AND coalesce(lead(answers) OVER (PARTITION BY host, category ORDER BY day), 0) = 0)
      -- An hour's outage is under 5% of its day, but stands out from the other days. Those start from 1 in 200.
      ELSE (failures >= 3 AND failures >= 0.05 * (failures + answers))
        OR (failures >= 10 AND failures >= 0.01 * (failures + answers)
          AND failures * (sum(failures + answers) OVER (PARTITION BY host, category) - failures - answers + 200)
            >= 5 * (failures + answers) * (sum(failures) OVER (PARTITION BY host, category) - failures + 1))
    END AS is_problem
  FROM days
  WHERE failures + answers > 0
),
categories (place, category) AS (
  VALUES (1, 'robots.txt fetch'), (2, 'DNS resolution'), (3, 'Server connectivity')
),
hosts AS (
  SELECT host, max(day) AS last_day FROM crawl_days GROUP BY host
)
SELECT
  hosts.host,
  categories.category,
  CASE
    -- A request that fails in DNS never reaches a server that could log it.
    WHEN categories.category = 'DNS resolution' THEN 'Not observable'
    WHEN count(day) = 0 THEN 'Unknown'
    WHEN max(day) FILTER (WHERE is_problem) > last_day - INTERVAL '7' DAY THEN 'Problems last week'
    WHEN bool_or(is_problem) THEN 'Problems in the past'
    ELSE 'No problems'
  END AS status,
  sum(failures) AS failures,
  sum(answers) AS answers,
  sum(CASE WHEN is_problem THEN 1 WHEN NOT is_problem THEN 0 END) AS problem_days,
  max(day) FILTER (WHERE is_problem) AS last_problem_day
FROM hosts
CROSS JOIN categories
LEFT JOIN judged ON judged.host IS NOT DISTINCT FROM hosts.host AND judged.category = categories.category
GROUP BY hosts.host, last_day, place, categories.category
ORDER BY hosts.host, place;
