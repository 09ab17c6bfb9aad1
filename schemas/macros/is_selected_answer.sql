CREATE OR REPLACE MACRO is_selected_answer(answer, file_type) AS
(getvariable('selected_answer') IS NULL
  OR if(getvariable('selected_answer')::VARCHAR = 'failure', is_failing(answer), answer = getvariable('selected_answer')::VARCHAR))
AND (getvariable('selected_file_type') IS NULL OR file_type = getvariable('selected_file_type')::VARCHAR);
