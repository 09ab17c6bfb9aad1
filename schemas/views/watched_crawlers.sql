-- The other operators' crawlers that can send visits: those for search, and those that fetch for a user. A block
-- must not go unseen for want of a range list, so one without a list at hand goes by its claim too.
CREATE OR REPLACE VIEW watched_crawlers AS
SELECT
  crawler, operator, purpose,
  is_by_claim OR crawler IN (SELECT crawler FROM kinds SEMI JOIN (FROM day_counts WHERE verdict = 3) USING (kind_id) WHERE crawler IS NOT NULL)
    AS is_by_claim
FROM crawler_facts
WHERE operator <> 'Google' AND purpose IN ('search', 'user fetch')
  AND coalesce(list_contains(getvariable('selected_crawlers')::VARCHAR[], crawler), true);
