-- The stored rows of the scope's crawlers.
CREATE OR REPLACE VIEW crawler_rows AS
WITH chosen AS (
  SELECT unnest(getvariable('selected_crawlers')::VARCHAR[]) AS crawler
)
FROM rows_of('chosen');
