-- Where a file's rows wait until all are read. $structure names their columns and types.
CREATE OR REPLACE TEMP TABLE joined_rows AS SELECT unnest(from_json('[]', $structure), recursive := true);
