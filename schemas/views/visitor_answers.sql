-- How the clients that are no bots were answered in each five minutes. `sampled` lines were parsed, and they stand for
-- `estimated` lines. A host that the sample missed has no row.
CREATE OR REPLACE VIEW visitor_answers AS
SELECT source, host_of(host) AS host, slot, status, timeout, sum(sampled)::BIGINT AS sampled, sum(estimated)::BIGINT AS estimated
FROM visitor_counts
WHERE NOT duplicate
GROUP BY ALL;
