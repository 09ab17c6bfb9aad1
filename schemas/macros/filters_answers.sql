CREATE OR REPLACE MACRO filters_answers() AS
getvariable('selected_answer') IS NOT NULL OR getvariable('selected_file_type') IS NOT NULL;
