-- The stored rows of the scope's crawlers. Where an operator publishes no addresses, the claim is all there is.
CREATE OR REPLACE VIEW crawler_rows AS
WITH chosen AS (
  SELECT crawler, crawler IN (SELECT crawler FROM crawler_facts WHERE is_by_claim) AS is_by_claim
  FROM unnest(getvariable('selected_crawlers')::VARCHAR[]) AS names(crawler)
)
FROM rows_of('chosen');
