-- Some of the rejected lines that a release before format 9 stored as they were, with the options of their logs.
SELECT rejected_lines.rowid AS stored_row, line, options FROM rejected_lines JOIN reads USING (read_id) WHERE is_raw LIMIT 20000;
