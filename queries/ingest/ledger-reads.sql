-- The ledger in the order of reading, as numbers only, so that a million objects fit in memory.
SELECT
  read_id, log_id::DOUBLE, name_key::DOUBLE, length::DOUBLE, tail_hash::DOUBLE, replaced::INTEGER,
  (dense_rank() OVER (ORDER BY options) - 1)::INTEGER AS options_index
FROM reads
ORDER BY read_at, read_id;
