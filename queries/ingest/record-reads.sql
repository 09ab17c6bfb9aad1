-- Enters reads in the ledger, each over its earlier entry.
MERGE INTO reads
USING (
  SELECT * EXCLUDE (read_at), epoch_ms(read_at) AS read_at, false AS replaced
  FROM (
    SELECT unnest(from_json($reads, '[{
      "read_id": "INTEGER", "log_id": "BIGINT", "name": "VARCHAR", "name_key": "BIGINT", "marks": "VARCHAR",
      "source": "VARCHAR", "options": "VARCHAR", "length": "BIGINT", "tail_hash": "BIGINT", "counted_to": "BIGINT",
      "format": "VARCHAR", "missing": "VARCHAR[]", "visits": "BOOLEAN", "read_at": "BIGINT"
    }]'), max_depth := 2)
  )
) AS latest USING (read_id)
WHEN MATCHED THEN UPDATE SET
  replaced = false, marks = latest.marks, length = latest.length, tail_hash = latest.tail_hash,
  counted_to = latest.counted_to, visits = latest.visits, format = latest.format,
  missing = latest.missing, read_at = latest.read_at
WHEN NOT MATCHED THEN INSERT BY NAME;
