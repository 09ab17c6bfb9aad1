-- The exported tables that are no views of the database.

-- The days that each host's logs cover, without which a reader could not tell "no crawl" from "no logs".
CREATE TEMP TABLE dated_covered_days AS
SELECT DISTINCT host, unnest(days_between(started, ended))::TIMESTAMP AS ts, ts AS moment FROM coverage;

-- Other operators' crawlers as --crawler counts them, which a reader cannot work out from `requests` where two layers
-- are logged or a crawler goes by its claim.
CREATE TEMP TABLE other_crawlers AS
FROM (
  SELECT unnest(from_json($crawlers::JSON, '[{
    "crawler": "VARCHAR", "operator": "VARCHAR", "purpose": "VARCHAR", "is_ai": "BOOLEAN", "is_by_claim": "BOOLEAN"
  }]'), max_depth := 2)
)
WHERE operator <> 'Google' AND crawler IN (SELECT crawler FROM kinds);

CREATE TEMP TABLE dated_other_crawlers AS
SELECT
  host, crawler, operator, purpose, is_ai, is_by_claim, answer_at(kind_answer, size_limit, bytes) AS answer,
  count(*) AS requests, sum(bytes)::BIGINT AS bytes, ts::DATE::TIMESTAMP AS moment
FROM rows_of('other_crawlers')
JOIN (SELECT kind_id, host, crawler, kind_answer, size_limit FROM scoped_kinds) USING (kind_id)
JOIN other_crawlers USING (crawler)
WHERE counted
GROUP BY ALL;

CREATE TEMP TABLE dated_episodes AS
SELECT * RENAME (peakShare AS peak_share), started AS moment
FROM (
  SELECT unnest(from_json($episodes::JSON, '[{
    "id": "VARCHAR", "rule": "VARCHAR", "host": "VARCHAR", "severity": "VARCHAR", "state": "VARCHAR",
    "risks": ["VARCHAR"], "started": "TIMESTAMP", "ended": "TIMESTAMP", "requests": "BIGINT", "urls": "BIGINT",
    "peakShare": "DOUBLE", "visits": "BIGINT", "section": "VARCHAR", "audience": "VARCHAR", "cause": "VARCHAR",
    "headline": "VARCHAR", "summary": "VARCHAR", "action": "VARCHAR", "examples": ["VARCHAR"]
  }]'), max_depth := 2)
);
