-- `diagnose` shows the first few rows of each check. Run by itself, a check's query gives them all.
CREATE OR REPLACE MACRO is_shown(place) AS place <= coalesce(getvariable('evidence_rows')::BIGINT, place);
