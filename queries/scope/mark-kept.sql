-- Tells kept_or() that the table kept_$name is ready.
SET VARIABLE kept = list_append(coalesce(getvariable('kept')::VARCHAR[], []), $name::VARCHAR);
