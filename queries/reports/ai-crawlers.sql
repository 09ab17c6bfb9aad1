-- What does each AI operator fetch, and for what purpose? What is it refused, and how many visits does it send back?
--
-- Note: Refused are 401, 402, 403, 406, 407, 429, 444, 451 and a firewall's block or challenge. Forbidden are the
-- fetches that today's robots.txt disallows, which may have been allowed when they were made. Operators say that a
-- fetch for a user may ignore it.
-- Note: Unverified requests are not among the others. An operator's visits are those from its assistant, and stand on
-- each of its rows.
-- Crawler: ai
-- Needs: bytes
-- Joins: robots
-- Visits: counted
WITH fetched AS (
  SELECT
    host, crawler, count(*) FILTER (counted) AS requests, sum(CASE WHEN counted THEN bytes ELSE 0 * bytes END) AS bytes,
    count(*) FILTER (counted AND is_refusal(answer, status)) AS refused
  FROM labelled_rows
  WHERE NOT duplicate AND is_selected_time(ts) AND is_selected_host(host) AND is_selected_url(url)
    AND is_selected_answer(answer, file_type)
  GROUP BY host, crawler
),
-- Of several layers, the one with the fewest speaks: behind a CDN, an origin may see only the CDN's address.
unverified AS (
  SELECT host, crawler, min(requests) AS unverified
  FROM (
    SELECT host, crawler, sum(if(verdict = 1, 0, requests)) AS requests
    FROM selected_counts JOIN hosted_kinds USING (kind_id)
    GROUP BY host, crawler, layer
  )
  GROUP BY host, crawler
),
purposes AS (
  SELECT
    fetched.host, operator, purpose,
    string_agg(fetched.crawler, ', ' ORDER BY fetched.crawler) AS crawlers,
    sum(requests) AS requests, sum(bytes) AS bytes, sum(refused) AS refused,
    CASE WHEN EXISTS (FROM robots WHERE robots.host IS NOT DISTINCT FROM fetched.host) THEN coalesce(sum(forbidden), 0) END
      AS forbidden,
    sum(if(is_by_claim, 0, unverified)) AS unverified
  FROM fetched
  JOIN crawler_facts USING (crawler)
  JOIN unverified ON unverified.host IS NOT DISTINCT FROM fetched.host AND unverified.crawler = fetched.crawler
  LEFT JOIN (SELECT host, crawler, sum(requests) AS forbidden FROM robots_blocked() GROUP BY ALL) AS blocked
    ON blocked.host IS NOT DISTINCT FROM fetched.host AND blocked.crawler = fetched.crawler
  GROUP BY fetched.host, operator, purpose
),
sent AS (
  SELECT host, operator, visit_count(is_redirected) AS visits
  FROM landings
  JOIN channel_facts USING (channel)
  WHERE kind = 'assistant' AND is_selected_time(ts) AND is_selected_host(host) AND is_selected_url(path)
    -- With every AI crawler selected, the assistants that have no crawler of their own belong here too.
    AND (is_selected_channel(channel) OR list_has_all(
      getvariable('selected_crawlers')::VARCHAR[], (SELECT list(crawler) FROM crawler_facts WHERE is_ai)
    ))
  GROUP BY host, operator
),
joined AS (
  SELECT
    coalesce(purposes.host, sent.host) AS host, coalesce(purposes.operator, sent.operator) AS operator,
    purposes.* EXCLUDE (host, operator), visits
  FROM purposes
  FULL JOIN sent ON sent.host IS NOT DISTINCT FROM purposes.host AND sent.operator = purposes.operator
)
SELECT * REPLACE (
  coalesce(visits, CASE WHEN operator IN (SELECT operator FROM channel_facts WHERE kind = 'assistant')
    AND EXISTS (FROM visited_hosts() AS counted WHERE counted.host IS NOT DISTINCT FROM joined.host) THEN 0 END) AS visits
)
FROM joined
ORDER BY host, sum(requests) OVER (PARTITION BY host, operator) DESC NULLS LAST, operator, requests DESC, purpose;
