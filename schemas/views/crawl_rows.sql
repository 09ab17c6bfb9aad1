-- The rows of `crawl` with the private columns and without `purpose`, which costs a join.
CREATE OR REPLACE VIEW crawl_rows AS
SELECT * EXCLUDE (duplicate, counted) FROM labelled_rows WHERE counted;
