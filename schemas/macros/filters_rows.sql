-- Whether the scope needs each request's URL or answer, which the summaries do not have.
CREATE OR REPLACE MACRO filters_rows() AS
getvariable('selected_path') IS NOT NULL OR getvariable('selected_segment') IS NOT NULL OR filters_answers();
