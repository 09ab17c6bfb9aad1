-- The temporary table in which a scope keeps `name`, or else the table or view `otherwise`.
CREATE OR REPLACE MACRO kept_or(name, otherwise) AS
CASE WHEN list_contains(getvariable('kept')::VARCHAR[], name) THEN 'kept_' || name ELSE otherwise END;
