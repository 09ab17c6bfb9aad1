-- Whether the scope needs each request's URL, which the summaries do not have.
CREATE OR REPLACE MACRO filters_urls() AS
getvariable('selected_path') IS NOT NULL OR getvariable('selected_segment') IS NOT NULL;
