-- How long the file must at least be.
SELECT used_blocks * block_size AS bytes FROM pragma_database_size() WHERE database_name = current_database();
