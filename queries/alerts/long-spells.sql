-- Gives the spells in which a URL failed $failures times running over $length milliseconds, outside the JSON list of
-- spikes, and marks their requests as the signal `persistent`.
CREATE OR REPLACE TEMP TABLE alert_spells AS
WITH spikes AS (
  SELECT unnest(from_json($spikes, '[{"started": "BIGINT", "last": "BIGINT"}]'), recursive := true)
),
troubles AS NOT MATERIALIZED (
  FROM alert_troubles WHERE host_id = $host_id AND is_indexing
),
-- A 404 or a redirect between two failures heals nothing, but it does break their run.
runs AS (
  SELECT url_key, healed, time, is_failure, count_if(NOT is_failure) OVER (PARTITION BY url_key ORDER BY time) AS run
  FROM troubles
  SEMI JOIN (SELECT url_key FROM troubles WHERE is_failure GROUP BY url_key HAVING count(*) >= $failures) USING (url_key)
)
SELECT url_key, healed, min(time) AS started, max(time) AS last
FROM runs
ANTI JOIN spikes ON time BETWEEN started AND last
WHERE is_failure
GROUP BY url_key, healed, run
HAVING count(*) >= $failures AND max(time) - min(time) >= $length;

INSERT INTO alert_marks
SELECT host_id, 'persistent', time, url_key, status, true, spells.healed, time = started
FROM alert_troubles
JOIN alert_spells AS spells USING (url_key)
WHERE is_failure AND is_indexing AND time BETWEEN started AND last;

SELECT started, last, healed FROM alert_spells ORDER BY started, url_key;
