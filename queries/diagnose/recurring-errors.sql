-- Which short bursts of failures came on three days or more, outside the alert episodes?
WITH failed AS (
  SELECT
    host, status, ts, url,
    coalesce(ts - lag(ts) OVER (PARTITION BY host, status ORDER BY ts) > INTERVAL 30 SECONDS, true) AS is_first
  FROM bad_answers
  -- A URL that has been failing for long says nothing about the moment.
  WHERE is_failing(answer) AND coalesce(since > ts - INTERVAL 1 HOUR, true)
    AND is_selected_time(ts) AND is_selected_host(host) AND is_selected_url(url)
),
episodes AS (
  SELECT unnest(from_json(coalesce(getvariable('episodes'), '[]'), '[{"host": "VARCHAR", "started": "TIMESTAMP", "ended": "TIMESTAMP"}]'), recursive := true)
),
candidates AS MATERIALIZED (
  FROM (
    SELECT host, status, min(ts) AS started, max(ts) AS ended, count(*) AS requests
    FROM (SELECT *, count_if(is_first) OVER (PARTITION BY host, status ORDER BY ts) AS burst FROM failed)
    GROUP BY host, status, burst
    HAVING count(DISTINCT url) >= 3 AND ended - started <= INTERVAL 5 MINUTES
  ) AS burst
  ANTI JOIN episodes
    ON episodes.host IS NOT DISTINCT FROM burst.host AND burst.started BETWEEN episodes.started AND coalesce(episodes.ended, 'infinity')
),
-- On a busy site stray failures come close together too, but among far more good answers.
bursts AS MATERIALIZED (
  SELECT
    burst.host, burst.status, started, ended, requests,
    epoch(timezone(coalesce(getvariable('timezone'), 'UTC'), timezone('UTC', started))::TIME)::INTEGER // 60 AS minute_of_day
  FROM (SELECT *, unnest(generate_series(epoch_ms(started) // 60000, epoch_ms(ended) // 60000)) AS minute FROM candidates) AS burst
  JOIN crawl_rows ON epoch_ms(ts) // 60000 = minute AND crawl_rows.host IS NOT DISTINCT FROM burst.host
  WHERE is_selected_time(ts) AND ts BETWEEN started AND ended
  GROUP BY ALL
  HAVING requests >= count(*) / 2
),
-- The time of day that has the most bursts within 45 minutes of it, and is the closest to them.
usual AS (
  SELECT host, minute_of_day, sum(bursts) AS near
  FROM (
    SELECT one.host, one.minute_of_day, other.bursts, 720 - abs(720 - abs(one.minute_of_day - other.minute_of_day)) AS apart
    FROM (SELECT DISTINCT host, minute_of_day FROM bursts) AS one
    JOIN (SELECT host, minute_of_day, count(*) AS bursts FROM bursts GROUP BY ALL) AS other ON one.host IS NOT DISTINCT FROM other.host
  )
  WHERE apart <= 45
  GROUP BY host, minute_of_day
  QUALIFY row_number() OVER (PARTITION BY host ORDER BY near DESC, sum(apart * bursts), minute_of_day) = 1
)
SELECT
  bursts.host, started, ceil(epoch(ended - started))::INTEGER AS seconds, status, requests,
  count(*) OVER by_host AS overall_bursts,
  count(DISTINCT local_day(started)) OVER by_host AS overall_days,
  sum(requests) OVER by_host AS overall_requests,
  max(seconds) OVER by_host AS overall_seconds,
  mode(status ORDER BY status) OVER by_host AS overall_status,
  CASE WHEN near >= greatest(3, overall_bursts / 2)
    THEN printf('%02d:%02d', usual.minute_of_day // 60, usual.minute_of_day % 60)
  END AS overall_usual_time
FROM bursts
JOIN usual ON usual.host IS NOT DISTINCT FROM bursts.host
WINDOW by_host AS (PARTITION BY bursts.host)
QUALIFY overall_days >= 3 AND is_shown(row_number() OVER (by_host ORDER BY started DESC))
ORDER BY bursts.host, started DESC;
