-- Each set of options in the ledger, in the order that ledger-reads.sql numbers them, and when it was last used.
SELECT options, source, max(read_at) AS read_at FROM reads GROUP BY ALL ORDER BY options;
