-- The code by which a URL's history is told: the status, with 200 for "not modified" and 0 for a timeout.
CREATE OR REPLACE MACRO answer_of(status, timeout) AS CASE WHEN timeout THEN 0 WHEN status = 304 THEN 200 ELSE status END;
