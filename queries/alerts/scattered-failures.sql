-- In how many spells URLs have failed for Googlebot outside the JSON list of spikes.
WITH spikes AS (
  SELECT unnest(from_json($spikes, '[{"started": "BIGINT", "last": "BIGINT"}]'), recursive := true)
)
SELECT count(DISTINCT (url_key, healed)) AS spells
FROM alert_troubles
ANTI JOIN spikes ON time BETWEEN started AND last
WHERE host_id = $host_id AND is_failure AND is_indexing;
