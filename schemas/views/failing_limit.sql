-- How many failing URLs Crawl Stats lists for a host. It is a view because that query also runs on Trino.
CREATE OR REPLACE VIEW failing_limit AS
SELECT greatest(20, getvariable('evidence_rows')::BIGINT) AS most_urls;
