-- The five minutes that a time falls in.
CREATE OR REPLACE MACRO slot_of(ts) AS make_timestamp(epoch_us(ts) // 300000000 * 300000000);
