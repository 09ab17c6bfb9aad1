CREATE OR REPLACE MACRO is_selected_host(host) AS
getvariable('selected_host') IS NULL OR host = getvariable('selected_host')::VARCHAR;
