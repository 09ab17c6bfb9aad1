-- The selected hosts whose visits were counted within the period, and since when they have been.
CREATE OR REPLACE MACRO visited_hosts() AS TABLE
SELECT host, min(started) AS counted_since
FROM visit_coverage
WHERE is_counted AND is_selected_host(host)
GROUP BY host
HAVING bool_or(
  ended >= coalesce(getvariable('selected_since')::TIMESTAMP, ended)
  AND started < coalesce(getvariable('selected_until')::TIMESTAMP, 'infinity')
);
