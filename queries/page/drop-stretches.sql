-- Undoes keep-stretches.sql.
DROP TABLE IF EXISTS temp.main.stretches;
