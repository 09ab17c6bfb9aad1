-- The reads of one source.
SELECT read_id FROM reads WHERE source = $source;
