-- A request's answer, from its kind's. Google hangs up once it has read as much as it uses, which is no timeout.
CREATE OR REPLACE MACRO answer_at(kind_answer, size_limit, bytes) AS
CASE WHEN bytes >= size_limit THEN 'good' ELSE kind_answer END;
