-- Undoes narrow-views.sql.
DROP VIEW temp.main.labelled_rows;
