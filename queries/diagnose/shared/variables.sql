-- The session variables that narrow the selection, with which a finding's SQL gives the same rows elsewhere.
SELECT name, value, type
FROM duckdb_variables()
WHERE getvariable('selected_since') IS NOT NULL AND value <> 'NULL' AND CASE
  WHEN name IN ('selected_from', 'selected_to', 'selected_host') THEN false
  WHEN name LIKE 'segment%' THEN getvariable('selected_segment') IS NOT NULL
  WHEN name LIKE 'day%' THEN getvariable('day_starts') IS NOT NULL
  ELSE name LIKE 'selected%'
END
ORDER BY name;
