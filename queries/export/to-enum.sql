-- An enum goes into Parquet as the same text, but without each row's text being hashed to build the dictionary.
CREATE TEMP TYPE $statement_values AS ENUM (SELECT DISTINCT coalesce($statement, '') FROM kept_scoped_kinds ORDER BY 1);
ALTER TABLE kept_scoped_kinds ALTER $statement TYPE $statement_values;
