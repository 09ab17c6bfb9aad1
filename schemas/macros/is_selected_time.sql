CREATE OR REPLACE MACRO is_selected_time(ts) AS
(getvariable('selected_since') IS NULL OR ts >= getvariable('selected_since')::TIMESTAMP)
AND (getvariable('selected_until') IS NULL OR ts < getvariable('selected_until')::TIMESTAMP);
