-- The answers with which a site keeps a bot out: also a rate limit, a demand for payment, and nginx's dropped connection.
CREATE OR REPLACE MACRO is_refusal(answer, status) AS
answer IN ('refused', 'rate-limited') OR coalesce(status IN (402, 406, 444, 451), false);
