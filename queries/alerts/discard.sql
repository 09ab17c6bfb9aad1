-- Frees the working tables, since the connection may go on to other work.
DROP VIEW IF EXISTS alert_pages;
DROP VIEW IF EXISTS alert_rows;
DROP TABLE IF EXISTS alert_kinds;
DROP TABLE IF EXISTS alert_slots;
DROP TABLE IF EXISTS alert_urls;
DROP TABLE IF EXISTS alert_troubles;
DROP TABLE IF EXISTS alert_marks;
DROP TABLE IF EXISTS alert_robots;
DROP TABLE IF EXISTS alert_resized;
DROP TABLE IF EXISTS alert_spells;
