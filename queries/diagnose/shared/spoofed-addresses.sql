-- The selected addresses that failed verification and lie in one of these $networks: an IPv4 address's first two
-- numbers, or an IPv6 address's first group.
SELECT DISTINCT host, ip
FROM (
  SELECT DISTINCT kind_id, ip
  FROM request_rows
  WHERE verdict = 2 AND is_selected_time(ts) AND regexp_extract(ip, '^\w*(\.\d+)?') IN (SELECT unnest($networks::JSON::VARCHAR[]))
)
JOIN hosted_kinds USING (kind_id)
WHERE is_selected_host(host);
