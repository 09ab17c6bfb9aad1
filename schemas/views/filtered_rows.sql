-- `answer_rows`, without its join when the scope selects no answer or file type.
CREATE OR REPLACE VIEW filtered_rows AS
FROM query_table(if(filters_answers(), 'answer_rows', 'scoped_rows'));
