-- Sums up an episode: the URLs for which a signal counts from $from until $until, and their marks before $through.
WITH marks AS MATERIALIZED (
  SELECT * FROM alert_marks WHERE host_id = $host_id AND signal = $signal AND time >= $from AND time < $through
),
affected AS MATERIALIZED (
  FROM marks SEMI JOIN (FROM marks WHERE counts AND time < $until) USING (url_key)
),
worst AS MATERIALIZED (
  SELECT url_key, count(*) AS requests, min(time) AS first FROM affected GROUP BY url_key ORDER BY 2 DESC, 3, 1 LIMIT 10
),
named AS (
  SELECT url_key, any_value(concat_ws('?', path, query)) AS url
  FROM request_rows SEMI JOIN (SELECT url_key, epoch_ms(first) AS ts FROM worst) USING (url_key, ts)
  WHERE ts >= epoch_ms($from::BIGINT) AND ts < epoch_ms($until::BIGINT)
  GROUP BY url_key
)
SELECT
  min(time) FILTER (counts) AS started,
  max(time) AS last,
  count(*) AS requests,
  count(DISTINCT url_key) AS urls,
  coalesce(max(time) FILTER (is_googlebot) - min(time) FILTER (is_googlebot), -1) AS googlebotSpan,
  (
    SELECT coalesce(list({status: status, requests: requests} ORDER BY requests DESC, status), [])
    FROM (SELECT status, count(*) AS requests FROM affected GROUP BY status)
  ) AS statuses,
  (SELECT coalesce(list(url ORDER BY requests DESC, first, url), []) FROM worst JOIN named USING (url_key)) AS examples,
  (
    SELECT coalesce(list({time: slot, requests: requests} ORDER BY slot), [])
    FROM (SELECT slot_ms(time) AS slot, count(*) AS requests FROM affected GROUP BY slot)
  ) AS affected
FROM affected;
