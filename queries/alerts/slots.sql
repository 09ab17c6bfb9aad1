-- Each five minutes in which something claimed to be Google. All but `requests` leave out robots.txt, and `good`
-- is Googlebot's. Only good answers are timed, since errors and redirects are quick whatever the load.
SELECT
  id,
  epoch_ms(slot) AS time,
  sum(if(counted, requests, 0)) AS requests,
  sum(if(counted AND NOT is_robots, requests, 0)) AS pages,
  sum(if(counted AND is_googlebot AND NOT is_robots, requests, 0)) AS googlebot,
  sum(if(counted AND is_googlebot AND NOT is_robots AND is_good, requests, 0)) AS good,
  sum(if(counted AND is_good_kind, timed, 0)) AS timed,
  sum(CASE WHEN counted AND is_good_kind THEN log_ms END) AS logMs,
  epoch_ms(min(CASE WHEN counted AND is_good AND NOT is_robots THEN first_request END)) AS firstGood,
  epoch_ms(max(CASE WHEN counted AND is_good AND NOT is_robots THEN last_request END)) AS lastGood,
  sum(if(verdict <> 1, requests, 0)) AS unverified,
  sum(if(verdict = 0, requests, 0)) AS proxied
FROM judged_counts
JOIN asks USING (host_id)
WHERE is_asked(slot) AND slot >= epoch_ms("from")
GROUP BY id, slot
ORDER BY id, slot;
