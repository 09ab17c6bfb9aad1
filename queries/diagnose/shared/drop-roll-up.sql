-- Undoes roll-up.sql, so that later queries follow a new selection.
DROP MACRO TABLE IF EXISTS temp.googlebot_urls;
DROP MACRO TABLE IF EXISTS temp.host_days;
DROP TABLE IF EXISTS temp.rolled_up_urls;
DROP TABLE IF EXISTS temp.rolled_up_days;
RESET VARIABLE evidence_rows;
