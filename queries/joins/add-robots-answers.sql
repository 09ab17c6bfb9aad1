-- Adds the deciding rules for a batch. A URL that no rule matches has no row.
INSERT INTO robots_answers
SELECT unnest(
  from_json($rows::JSON, '[{"id": "INTEGER", "allowed": "BOOLEAN", "rule": "VARCHAR", "line": "INTEGER"}]'),
  recursive := true
);
