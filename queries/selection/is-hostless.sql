-- Is $host absent from the logs, while some of them name no host at all?
SELECT count(*) FILTER (host = $host) = 0 AND count(*) FILTER (host IS NULL) > 0 AS is_hostless FROM kinds;
