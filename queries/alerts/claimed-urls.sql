-- What a host's unverified claims to be Google asked for, in one `source` or in all, and perhaps only through a proxy.
SELECT id, approx_count_distinct(url_key) AS urls, bool_or(is_robots) AS hasRobots
FROM request_rows
JOIN judged_kinds USING (kind_id)
JOIN asks USING (host_id)
WHERE is_asked(ts) AND ts >= epoch_ms("from") AND ts < epoch_ms(until) AND verdict <> 1 AND (verdict = 0 OR NOT is_proxied)
  AND coalesce(judged_kinds.source = asks.source, true)
GROUP BY id;
