-- The crawl as the rules see it: up to $at, for the hosts in the JSON list $hosts, without the ignored URLs.
-- A host is known by its place in that list, and the two patterns are matched against that number followed by the
-- URL, because one constant pattern is compiled once where a pattern for each host would be compiled for every row.
SET VARIABLE judged_at = epoch_ms($at::BIGINT);
SET VARIABLE ignored = $ignored::VARCHAR;
SET VARIABLE key_urls = $key_urls::VARCHAR;

CREATE TEMP TABLE judged AS
SELECT unnest(from_json($hosts, '[{"host_id": "INTEGER", "host": "VARCHAR", "ignores": "BOOLEAN"}]'), recursive := true);

CREATE TEMP TABLE judged_kinds AS
SELECT
  kind_id, host_id, judged.host, ignores, source, status, kind_answer, kind_answer = 'good' AS is_good_kind, size_limit, is_googlebot,
  is_robots, is_indexing, has_body, is_whole_page
FROM labelled_kinds
SEMI JOIN crawl_kinds USING (kind_id)
JOIN judged ON judged.host IS NOT DISTINCT FROM labelled_kinds.host
WHERE kind_answer <> 'declined';

CREATE TEMP MACRO is_judged(ts, host_id, url) AS
ts <= getvariable('judged_at')
AND (getvariable('ignored') IS NULL OR NOT regexp_matches(host_id || ' ' || url, getvariable('ignored')::VARCHAR));

CREATE TEMP VIEW judged_answers AS
SELECT
  host_id, host, ts, epoch_ms(ts) AS time, row_id, url_key, url, bytes, answer, epoch_ms(since) AS since, used_to_answer, status,
  is_googlebot, is_robots, has_body
FROM url_answers
JOIN judged_kinds USING (kind_id)
WHERE is_judged(ts, host_id, url);

CREATE TEMP VIEW judged_rows AS
FROM slot_rows JOIN judged_kinds USING (kind_id) WHERE is_judged(ts, host_id, url);

-- The summary serves, except for a host that ignores URLs and for the five minutes that are not over.
CREATE TEMP VIEW judged_counts AS
SELECT *, is_good_kind OR coalesce(size_reached >= size_limit, false) AS is_good
FROM (
  FROM slot_counts JOIN judged_kinds USING (kind_id) WHERE NOT ignores AND slot < slot_of(getvariable('judged_at'))
  UNION ALL BY NAME
  FROM judged_rows WHERE NOT ignores AND ts >= slot_of(getvariable('judged_at'))
  UNION ALL BY NAME
  FROM judged_rows WHERE ignores AND getvariable('ignored') IS NOT NULL
);

-- The questions below are asked for many hosts at once. These bound the times of all that are in `asks`.
CREATE TEMP MACRO is_asked(ts) AS ts >= getvariable('asked_from') AND ts < getvariable('asked_until');
