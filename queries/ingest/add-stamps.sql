-- Notes inputs that were read to their end.
INSERT INTO stamps BY NAME
SELECT unnest(from_json($stamps, '[{"stamp_key": "BIGINT", "read_id": "INTEGER"}]'), recursive := true);
