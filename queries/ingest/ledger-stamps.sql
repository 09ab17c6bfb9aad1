-- The stamps that spare a read.
SELECT stamp_key::DOUBLE, read_id FROM stamps;
