-- The hosts to diagnose, busiest first, and what their logs can show.
WITH totals AS (
  SELECT
    host, sum(requests) AS requests, count(*) AS days, sum(redirects) AS redirects,
    sum(bytes) AS bytes, count(avg_response_ms) AS timed_days
  FROM host_days()
  GROUP BY host
),
-- A field that is always empty, such as the firewall's action, may still be logged.
logged AS (
  SELECT source, list(DISTINCT field) AS fields
  FROM logs, unnest(['location', 'edge_action']) AS wanted(field)
  WHERE format IS NOT NULL AND NOT list_contains(missing, field)
  GROUP BY source
),
located AS (
  SELECT DISTINCT kind_id FROM period_rows WHERE location IS NOT NULL
),
over_ipv4 AS (
  SELECT DISTINCT kind_id FROM period_rows WHERE NOT contains(ip, ':')
),
watched AS (
  SELECT DISTINCT host
  FROM day_counts
  JOIN hosted_kinds USING (kind_id)
  JOIN watched_crawlers USING (crawler)
  WHERE (verdict = 1 OR is_by_claim) AND (is_selected_time(first_request) OR is_selected_time(last_request))
  UNION
  SELECT host FROM robots SEMI JOIN watched_crawlers USING (crawler) WHERE url = '/' AND NOT allowed
),
seen AS (
  SELECT
    host,
    bool_or(user_agent IS NOT NULL) AS has_user_agent,
    bool_or(list_contains(fields, 'location')) AS logs_location,
    bool_or(kind_id IN (FROM located)) AS has_locations,
    bool_or(kind_id IN (FROM over_ipv4)) AS has_ipv4,
    bool_or(layer <> 'origin') AS has_edge,
    bool_or(edge_action IS NOT NULL OR origin_status IS NOT NULL OR list_contains(fields, 'edge_action')) AS has_edge_fields
  FROM hosted_kinds AS kinds
  LEFT JOIN logged USING (source)
  WHERE kind_id IN (SELECT unnest(kind_ids) FROM host_days())
  GROUP BY host
)
SELECT
  totals.host,
  requests,
  days,
  has_user_agent,
  coalesce(bytes > 0, false) AS has_bytes,
  timed_days > 0 AS has_duration,
  has_locations OR (redirects = 0 AND coalesce(logs_location, false)) AS has_location,
  has_ipv4,
  has_edge,
  coalesce(has_edge_fields, false)
    OR EXISTS (FROM hosted_kinds AS kinds WHERE kinds.host = totals.host AND layer = 'origin') AS can_tell_edge_from_origin,
  EXISTS (FROM watched WHERE watched.host IS NOT DISTINCT FROM totals.host) AS has_other_crawlers,
  EXISTS (FROM sitemap WHERE sitemap.host IS NOT DISTINCT FROM totals.host) AS has_sitemap,
  EXISTS (FROM robots WHERE robots.host IS NOT DISTINCT FROM totals.host) AS has_robots,
  EXISTS (FROM redirect_map WHERE redirect_map.host IS NOT DISTINCT FROM totals.host) AS has_map
FROM totals
JOIN seen ON seen.host IS NOT DISTINCT FROM totals.host
ORDER BY requests DESC, totals.host;
