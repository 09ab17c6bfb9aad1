-- What is the lowest share of requests that a log of $hosts (a JSON list) is declared to hold?
SELECT coalesce(min(sample_rate), 1) AS sample_rate
FROM logs
WHERE source IN (
  SELECT source
  FROM hosted_kinds AS kinds
  SEMI JOIN (SELECT unnest($hosts::JSON::VARCHAR[]) AS host) AS hosts ON hosts.host IS NOT DISTINCT FROM kinds.host
);
