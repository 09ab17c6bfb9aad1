-- The crawl as the rules see it: up to $at, for the hosts in the JSON list $hosts, without the ignored URLs.
-- A host is known by its place in that list, and the two patterns are matched against that number followed by the
-- URL, because one constant pattern is compiled once where a pattern for each host would be compiled for every row.
SET VARIABLE alert_at = epoch_ms($at::BIGINT);
SET VARIABLE alert_ignored = $ignored::VARCHAR;
SET VARIABLE alert_key_urls = $key_urls::VARCHAR;

CREATE OR REPLACE TEMP TABLE alert_kinds AS
WITH hosts AS (
  SELECT unnest(names) AS host, unnest(range(len(names)))::INTEGER AS host_id
  FROM (SELECT from_json($hosts, '["VARCHAR"]') AS names)
)
SELECT
  kind_id, host_id, status, is_googlebot, is_robots, kind_answer AS answer, answer = 'good' AS is_good_kind,
  is_failing(answer) AS is_failure, is_indexing, has_body, is_whole_page, size_limit
FROM labelled_kinds
JOIN hosts ON hosts.host IS NOT DISTINCT FROM labelled_kinds.host
WHERE kind_answer <> 'declined';

CREATE OR REPLACE TEMP VIEW alert_rows AS
SELECT
  alert_kinds.*, ts, epoch_ms(ts) AS time, url_key, concat_ws('?', path, query) AS url, bytes, duration_ms,
  is_good_kind OR coalesce(bytes >= size_limit, false) AS is_good
FROM request_rows
JOIN alert_kinds USING (kind_id)
WHERE counted
  AND ts <= getvariable('alert_at')
  AND (getvariable('alert_ignored') IS NULL OR NOT regexp_matches(host_id || ' ' || url, getvariable('alert_ignored')::VARCHAR));

CREATE OR REPLACE TEMP MACRO slot_ms(ms) AS ms // 300000 * 300000;

-- Every five minutes in which Google came.
CREATE OR REPLACE TEMP TABLE alert_slots AS
SELECT
  host_id,
  slot_ms(time) AS time,
  count(*)::INTEGER AS requests,
  count_if(NOT is_robots)::INTEGER AS pages,
  count_if(is_googlebot)::INTEGER AS googlebot,
  count_if(is_googlebot AND is_good)::INTEGER AS good,
  count(CASE WHEN is_good_kind THEN duration_ms END)::INTEGER AS timed,
  quantile_disc(CASE WHEN is_good_kind THEN duration_ms END, 0.5) AS median_ms
FROM alert_rows
GROUP BY 1, 2
ORDER BY 1, 2;

CREATE OR REPLACE TEMP TABLE alert_robots AS
SELECT host_id, time, status, answer, is_failure, has_body, bytes FROM alert_rows WHERE is_robots;
