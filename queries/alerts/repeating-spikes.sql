-- Of the JSON list of spikes, the places of those that only repeat one another: most of their failures are on URLs that
-- fail in $failures spikes with no good answer in between. Google crawls a section at a time, so one that stays broken
-- looks like a new outage at every visit.
WITH spikes AS (
  SELECT unnest(spikes, recursive := true), unnest(range(len(spikes)))::INTEGER AS place
  FROM (SELECT from_json($spikes, '[{"started": "BIGINT", "last": "BIGINT"}]') AS spikes)
),
hits AS (
  SELECT place, count(*) AS requests, count(*) OVER (PARTITION BY url_key, healed) AS spikes
  FROM alert_troubles JOIN spikes ON time BETWEEN started AND last
  WHERE host_id = $host_id AND is_failure AND is_indexing
  GROUP BY place, url_key, healed
)
SELECT place FROM hits GROUP BY place HAVING 2 * sum(requests) FILTER (spikes >= $failures) > sum(requests);
