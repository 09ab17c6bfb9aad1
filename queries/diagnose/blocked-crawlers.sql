-- Which of the kept search and assistant crawlers does the site keep out, by its answers or in robots.txt? To keep out
-- one that only gathers training data is a choice that costs no visits.
WITH google_days AS (
  SELECT host, day, sum(if(is_failure, requests, 0)) < 0.2 * sum(requests) AS is_up
  FROM day_counts JOIN scoped_kinds USING (kind_id)
  WHERE counted
  GROUP BY host, day
),
answers AS MATERIALIZED (
  SELECT
    kinds.host, crawler, ts, local_day(ts) AS day, url_key, is_robots OR path = '/' AS is_entrance, status, edge_action,
    -- Rate limiters answer 503 too. That is no outage if Google is served meanwhile.
    is_refusal(kind_answer, status) OR coalesce(status = 503 AND is_up, false) AS is_refused
  FROM rows_of('watched_crawlers')
  JOIN scoped_kinds AS kinds USING (kind_id)
  LEFT JOIN google_days ON google_days.host IS NOT DISTINCT FROM kinds.host AND google_days.day = ts::DATE
  WHERE counted AND is_fetch AND is_selected_time(ts) AND is_selected_host(kinds.host) AND is_selected_url(concat_ws('?', path, query))
    -- Firewalls let anybody read robots.txt.
    AND (is_refused OR NOT is_robots)
),
days AS (
  SELECT host, crawler, avg(is_refused::INTEGER) < 0.5 AS is_open, max(ts) FILTER (NOT is_refused) AS last_served
  FROM answers
  GROUP BY host, crawler, day
),
-- The block is what follows the last day on which the crawler was mostly served.
since_served AS (
  SELECT answers.*, max(ts) FILTER (is_refused) OVER (PARTITION BY answers.host, answers.crawler) AS last_refused
  FROM answers
  JOIN (SELECT host, crawler, max(last_served) FILTER (is_open) AS last_served FROM days GROUP BY ALL) AS served
    ON served.host IS NOT DISTINCT FROM answers.host AND served.crawler = answers.crawler
  WHERE coalesce(ts > last_served, true)
),
refused AS (
  SELECT
    host, crawler, count(*) FILTER (is_refused) AS refused, count(*) AS requests,
    mode(concat_ws(', ', 'status ' || status, 'firewall: ' || edge_action)) FILTER (is_refused) AS cause,
    min(ts) FILTER (is_refused) AS since, last_refused
  FROM since_served
  GROUP BY host, crawler, last_refused
  -- One or two guarded URLs are no block, and it is over after some good answers, or a month without a refusal.
  HAVING refused >= 5 AND (count(DISTINCT url_key) FILTER (is_refused) >= 3 OR bool_or(is_refused AND is_entrance))
    AND count(*) FILTER (ts > last_refused) < 5
    AND last_refused > coalesce(getvariable('selected_until')::TIMESTAMP, last_refused) - INTERVAL 30 DAYS
),
blocked AS MATERIALIZED (
  SELECT found.*, operator, purpose, is_by_claim
  FROM (
    FROM refused
    UNION ALL BY NAME
    SELECT host, crawler, 'robots.txt: ' || rule AS cause FROM robots WHERE url = '/' AND NOT allowed AND is_selected_host(host)
  ) AS found
  JOIN watched_crawlers USING (crawler)
),
operators AS (
  SELECT host, operator, operator AS sent_by, NULL::VARCHAR AS url, min(since) AS since FROM blocked GROUP BY host, operator
),
stakes AS (
  SELECT host, operator, visits, sum(visits) OVER (PARTITION BY host) AS overall_visits FROM visits_at_stake('operators')
)
SELECT
  blocked.host, crawler, purpose, cause, refused, requests, since, last_refused, visits, overall_visits,
  list(DISTINCT crawler) OVER by_host AS overall_crawlers,
  coalesce(list(crawler) FILTER (is_by_claim AND refused > 0) OVER by_host, []) AS overall_unverified,
  coalesce(sum(refused) OVER by_host, 0) AS overall_refused,
  count(*) FILTER (refused IS NULL) OVER by_host AS overall_forbidden,
  bool_and(is_by_claim AND refused IS NOT NULL) OVER by_host AS overall_is_doubtful
FROM blocked
JOIN stakes ON stakes.host IS NOT DISTINCT FROM blocked.host AND stakes.operator = blocked.operator
WINDOW by_host AS (PARTITION BY blocked.host)
QUALIFY is_shown(row_number() OVER (by_host ORDER BY coalesce(visits, 0) DESC, refused DESC, crawler))
ORDER BY blocked.host, coalesce(visits, 0) DESC, refused DESC, crawler;
