-- Stores the times that logs cover.
INSERT INTO log_spans BY NAME
SELECT read_id, source, host, epoch_ms(started) AS started, epoch_ms(ended) AS ended
FROM (
  SELECT unnest(from_json($spans, '[{
    "read_id": "INTEGER", "source": "VARCHAR", "host": "VARCHAR", "started": "BIGINT", "ended": "BIGINT"
  }]'), recursive := true)
);
