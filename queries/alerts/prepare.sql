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
),
judged AS (
  SELECT
    *,
    coalesce(method, 'GET') IN ('GET', 'HEAD') AS is_fetch,
    CASE WHEN NOT regexp_matches(edge_action, '(?i)solved|bypass') THEN lower(edge_action) END AS firewall
  FROM labelled_kinds
  JOIN hosts ON hosts.host IS NOT DISTINCT FROM labelled_kinds.host
  -- 421 is the documented way to decline HTTP/2, and says nothing of the URL.
  WHERE status IS DISTINCT FROM 421
)
SELECT
  kind_id, host_id, status, is_googlebot, is_robots,
  CASE
    WHEN timeout THEN 'timeout'
    WHEN regexp_matches(firewall, 'challenge|captcha') THEN 'refused'
    WHEN outcome = 'rate-limited' THEN outcome
    WHEN regexp_matches(firewall, 'block|deny|drop|close') OR status IN (401, 403, 407) THEN 'refused'
    -- AWS WAF's challenge and its CAPTCHA, which CloudFront's log does not name.
    WHEN is_fetch AND status IN (202, 405) THEN 'refused'
    WHEN outcome = 'client-error' THEN 'gone'
    WHEN outcome IN ('success', 'not-modified') THEN 'good'
    ELSE outcome
  END AS answer,
  answer = 'good' AS is_good_kind,
  answer IN ('server-error', 'rate-limited', 'timeout') AS is_failure,
  -- Whether the answer decides if its URL is indexed. A redirect from http leaves the https page as it was.
  is_googlebot AND is_fetch AND NOT is_robots AND NOT (answer = 'redirect' AND scheme IS NOT DISTINCT FROM 'http')
    AS is_indexing,
  status = 200 AND is_good_kind AND method IS DISTINCT FROM 'HEAD' AS has_body,
  has_body AND is_indexing AND content = 'HTML' AS is_whole_page,
  -- Google hangs up once it has read as much as it uses.
  CASE WHEN timeout AND coalesce(status, 499) NOT BETWEEN 500 AND 599 THEN
    CASE WHEN NOT is_googlebot THEN 15e6 WHEN content = 'PDF' THEN 64e6 ELSE 2e6 END
  END::BIGINT AS size_limit
FROM judged;

CREATE OR REPLACE TEMP VIEW alert_rows AS
SELECT
  alert_kinds.*, ts, epoch_ms(ts) AS time, url_key, concat_ws('?', path, query) AS url, bytes, duration_ms,
  is_good_kind OR coalesce(bytes >= size_limit, false) AS is_good
FROM request_rows
JOIN alert_kinds USING (kind_id)
WHERE counted
  AND ts <= getvariable('alert_at')
  AND (getvariable('alert_ignored') IS NULL OR NOT regexp_matches(host_id || ' ' || url, getvariable('alert_ignored')::VARCHAR));

CREATE OR REPLACE TEMP MACRO slot_of(ms) AS ms // 300000 * 300000;

-- Every five minutes in which Google came.
CREATE OR REPLACE TEMP TABLE alert_slots AS
SELECT
  host_id,
  slot_of(time) AS time,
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
