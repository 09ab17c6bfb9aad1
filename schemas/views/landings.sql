-- The rows of `visits` one by one, so that a query reads only those it needs. Count them with visit_count().
-- Match them to a crawled URL by `page`: a browser and a crawler may spell one path's escapes differently.
CREATE OR REPLACE VIEW landings AS
SELECT
  host_of(host) AS host, path, decoded(path) AS page, hour, hour + to_seconds(second) AS ts, channel, status,
  coalesce(status IN (301, 302, 303, 307, 308), false) AS is_redirected
FROM visit_rows
JOIN visit_kinds USING (kind_id)
WHERE NOT duplicate AND NOT shadowed;
