-- One number for a read and an edition of its file. A later one has a higher number.
CREATE OR REPLACE MACRO log_edition(read_id, edition) AS read_id::BIGINT * 1048576 + coalesce(edition, 0);
