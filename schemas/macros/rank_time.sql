-- The time in a URL's `first_rank`.
CREATE OR REPLACE MACRO rank_time(rank) AS epoch_ms(rank // 1048576);
