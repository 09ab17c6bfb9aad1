-- Notes the views and macros that the file now has.
DELETE FROM crawlwatch_definitions;
INSERT INTO crawlwatch_definitions BY NAME
SELECT unnest(from_json($definitions, '[{"name": "VARCHAR", "kind": "VARCHAR", "hash": "VARCHAR"}]'), recursive := true);
