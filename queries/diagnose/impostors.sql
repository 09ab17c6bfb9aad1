-- Which addresses claim to be one of Google's crawlers and are not, and can the log's addresses be believed?
-- `diagnose` lists in google_addresses those that are in another of Google's lists. From there, only a claim to be
-- Googlebot itself is suspect: Google has moved its lesser crawlers between lists.
WITH claimants AS MATERIALIZED (
  SELECT kind_id, host, source, is_googlebot, dense_rank() OVER (ORDER BY host)::INTEGER AS host_id
  FROM scoped_kinds
  WHERE crawler_class IN ('common', 'special') AND is_selected_host(host)
),
claims AS (
  SELECT
    host_id, host, source, sum(requests) AS claimed, sum(if(verdict = 1, requests, 0)) AS verified,
    sum(if(verdict = 2, requests, 0)) AS spoofed
  FROM selected_counts
  JOIN claimants USING (kind_id)
  GROUP BY ALL
),
-- Where most of a source's claims fail, a proxy's address may stand in the client's place.
hosts AS (
  SELECT host_id, host, sum(claimed) AS host_claims, bool_or(is_proxied AND spoofed > 0) AS overall_proxied
  FROM (SELECT *, sum(verified) OVER by_source < sum(claimed) OVER by_source / 2 AS is_proxied FROM claims WINDOW by_source AS (PARTITION BY source))
  GROUP BY host_id, host
),
addresses AS MATERIALIZED (
  SELECT
    host_id, ip, count(*) AS requests, min(ts) AS first_seen, max(ts) AS last_seen,
    ip IN (SELECT unnest(getvariable('google_addresses')::VARCHAR[])) AS owned_by_google
  FROM request_rows
  JOIN claimants USING (kind_id)
  WHERE verdict = 2 AND NOT duplicate AND is_selected_time(ts) AND is_selected_url(concat_ws('?', path, query))
  GROUP BY host_id, ip
  HAVING bool_or(is_googlebot) OR NOT owned_by_google
),
overall AS (
  SELECT
    host_id, host, overall_proxied, last_shown((-requests, ip)) AS last_rank,
    count(*) FILTER (owned_by_google) AS overall_owned,
    count(*) AS overall_addresses,
    sum(requests) AS overall_requests,
    overall_requests / host_claims AS overall_share,
    max(last_seen) AS overall_last,
    avg(looks_masked(ip)::INTEGER) > 0.5 AS overall_masked,
    coalesce(list_contains(getvariable('cloudflare_hosts')::VARCHAR[], coalesce(host, '')), false) AS overall_cloudflare
  FROM addresses
  JOIN hosts USING (host_id)
  GROUP BY host_id, host, host_claims, overall_proxied
  -- Every site sees a few.
  HAVING overall_requests >= 20 AND (overall_share >= 0.02 OR max(requests) >= 200)
),
shown AS (
  SELECT addresses.*
  FROM addresses
  JOIN overall USING (host_id)
  WHERE coalesce((-requests, ip) <= last_rank, true)
  QUALIFY is_shown(row_number() OVER (PARTITION BY host_id ORDER BY requests DESC, ip))
)
SELECT host, ip, requests, first_seen, last_seen, owned_by_google, overall.* EXCLUDE (host_id, host, last_rank)
FROM shown
JOIN overall USING (host_id)
ORDER BY host, requests DESC, ip;
