-- Notes which earlier reads were of the same log.
INSERT INTO earlier_reads BY NAME
SELECT unnest(from_json($pairs, '[{"read_id": "INTEGER", "earlier_id": "INTEGER"}]'), recursive := true);
