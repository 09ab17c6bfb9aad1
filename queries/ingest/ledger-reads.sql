-- The ledger in the order of reading, in few bytes, so that a million objects fit in memory.
SELECT
  read_id, log_id::DOUBLE, name_key::DOUBLE, coalesce(marks, ''), length::DOUBLE, tail_hash::DOUBLE,
  counted_to::DOUBLE, replaced, visits, (dense_rank() OVER (ORDER BY options) - 1)::INTEGER AS options_index
FROM reads
ORDER BY read_at, read_id;
