-- Tells add-rows.sql which of the staged rows are stored already.
SET VARIABLE before_stored = (SELECT min(row_id) - 1 FROM already_stored);
SET VARIABLE is_stored = (
  SELECT list(id IN (FROM already_stored) ORDER BY id)
  FROM range(getvariable('before_stored') + 1, (SELECT max(row_id) + 1 FROM already_stored)) AS ids(id)
);
TRUNCATE already_stored;
