-- Whether a URL's `first_rank` is in the selected time. Unlike rank_time(), it spares each URL a division.
CREATE OR REPLACE MACRO is_selected_rank(rank) AS
(getvariable('selected_since') IS NULL OR rank >= epoch_ms(getvariable('selected_since')::TIMESTAMP) * 1048576)
AND (getvariable('selected_until') IS NULL OR rank < epoch_ms(getvariable('selected_until')::TIMESTAMP) * 1048576);
