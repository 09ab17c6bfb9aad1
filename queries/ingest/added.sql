-- What an ingest stored, from $first_new_row on, for each source.
WITH grouped AS (
  SELECT
    kind_id, verdict, ip, count(*) AS requests,
    count(*) FILTER (row_id NOT IN (SELECT row_id FROM successors)) AS added,
    count(*) FILTER (row_id IN (SELECT row_id FROM successors WHERE new_options)) AS replaced
  FROM request_rows
  WHERE row_id >= $first_new_row AND NOT duplicate
  GROUP BY ALL
),
by_address AS (
  SELECT
    source, ip, verdict, sum(requests) AS requests, sum(added) AS added, sum(replaced) AS replaced,
    verdict = 0 AND coalesce(regexp_matches(ip, '\.[A-Za-z]+\.?$'), false) AS is_name,
    coalesce(sum(requests) FILTER (starts_with(crawler, 'Googlebot')), 0) AS claims
  FROM grouped
  JOIN kinds USING (kind_id)
  GROUP BY source, ip, verdict
)
SELECT
  source,
  sum(requests) AS requests,
  sum(replaced) AS replaced,
  coalesce(sum(added) FILTER (verdict = 1), 0) AS verified,
  coalesce(sum(added) FILTER (verdict = 2), 0) AS spoofed,
  coalesce(sum(added) FILTER (verdict IN (0, 3)), 0) AS unknown,
  sum(claims) AS claims,
  coalesce(sum(claims) FILTER (verdict != 1), 0) AS failed_claims,
  coalesce(sum(claims) FILTER (is_name), 0) AS named_claims,
  arg_max(ip, claims) FILTER (verdict != 1 AND NOT is_name) AS failing_ip,
  arg_max(verdict, claims) FILTER (verdict != 1 AND NOT is_name) AS failing_verdict,
  coalesce(sum(requests) FILTER (looks_masked(ip)), 0) AS masked,
  (SELECT count(DISTINCT layer) > 1 FROM kinds) AS layered
FROM by_address
GROUP BY source
ORDER BY source;
