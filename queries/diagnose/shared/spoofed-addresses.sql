-- The selected addresses that failed verification and lie in one of these $networks: an IPv4 address's first two
-- numbers, or an IPv6 address's first group.
SELECT host, network, list(DISTINCT ip) AS ips
FROM (SELECT kind_id, ip, regexp_extract(ip, '^\w*(?:\.\d+)?') AS network FROM request_rows WHERE verdict = 2 AND is_selected_time(ts))
JOIN hosted_kinds USING (kind_id)
WHERE is_selected_host(host) AND network IN (SELECT unnest($networks::JSON::VARCHAR[]))
GROUP BY host, network;
