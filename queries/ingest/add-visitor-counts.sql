-- Stores the transaction's counts, in the order of time, so that a query for a period can pass over the rest.
INSERT INTO visitor_counts FROM new_visitor_counts ORDER BY slot;
TRUNCATE new_visitor_counts;
