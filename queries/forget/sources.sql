-- The sources that the ledger has.
SELECT DISTINCT source FROM reads ORDER BY source;
