-- Which addresses claim to be one of Google's crawlers and are not, and can the log's addresses be believed?
-- `diagnose` lists in google_addresses those that are in another of Google's lists. From there, only a claim to be
-- Googlebot itself is suspect: Google has moved its lesser crawlers between lists.
WITH claims AS (
  SELECT
    host, source, ip, verification, is_googlebot, count(*) AS requests, min(ts) AS first_seen, max(ts) AS last_seen
  FROM labelled_rows
  WHERE crawler_class IN ('common', 'special') AND NOT duplicate
    AND is_selected_time(ts) AND is_selected_host(host) AND is_selected_url(url)
  GROUP BY ALL
),
-- Where most claims fail, a proxy's address may stand in the client's place. Addresses that end in zero were masked.
sources AS (
  SELECT
    source,
    coalesce(sum(requests) FILTER (verification = 'verified'), 0) < sum(requests) / 2 AS is_proxied,
    avg(regexp_matches(ip, '(\.0|::)$')::INTEGER) > 0.5 AS is_masked
  FROM claims
  GROUP BY source
),
addresses AS (
  SELECT
    host, ip, verification, sum(requests) AS requests, min(first_seen) AS first_seen, max(last_seen) AS last_seen,
    ip IN (SELECT unnest(getvariable('google_addresses')::VARCHAR[])) AS owned_by_google,
    bool_or(is_googlebot) AS claims_googlebot, bool_or(is_proxied) AS is_proxied, bool_or(is_masked) AS is_masked,
    sum(sum(requests)) OVER (PARTITION BY host) AS host_claims
  FROM claims
  JOIN sources USING (source)
  GROUP BY host, ip, verification
)
SELECT
  host, ip, requests, first_seen, last_seen, owned_by_google,
  count(*) FILTER (owned_by_google) OVER by_host AS overall_owned,
  count(*) OVER by_host AS overall_addresses,
  sum(requests) OVER by_host AS overall_requests,
  overall_requests / host_claims AS overall_share,
  max(last_seen) OVER by_host AS overall_last,
  bool_or(is_proxied) OVER by_host AS overall_proxied,
  bool_or(is_masked) OVER by_host AS overall_masked
FROM addresses
WHERE verification = 'spoofed' AND (claims_googlebot OR NOT owned_by_google)
WINDOW by_host AS (PARTITION BY host)
-- Every site sees a few.
QUALIFY overall_requests >= 20 AND (overall_share >= 0.02 OR max(requests) OVER by_host >= 200)
  AND is_shown(row_number() OVER (by_host ORDER BY requests DESC, ip))
ORDER BY host, requests DESC, ip;
