-- The visits at stake in each of the $episodes, on the URLs that a statement gives.
WITH affected AS (
  FROM (SELECT unnest(from_json($episodes, '[{"id": "INTEGER", "host": "VARCHAR", "since": "TIMESTAMP"}]'), recursive := true))
  CROSS JOIN (
    SELECT DISTINCT url FROM (
      $statement
    )
  )
)
SELECT id, sum(visits) AS visits FROM visits_at_stake('affected') GROUP BY id;
