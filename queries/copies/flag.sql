-- Keeps the best rows of each group of candidates, and flags the others. Rows from $first_new_row on are not settled yet.
CREATE OR REPLACE TEMP TABLE flips AS
WITH groups AS (
  SELECT grp, max(ip) FILTER (verdict != 0 AND NOT looks_masked(ip)) AS whole_ip FROM candidates GROUP BY grp
),
judged AS (
  SELECT
    grp, requests, is_visit, row_id, log, ts, url_key, duplicate,
    -- The worst is a masked form of another row's address, for masking can move an impostor into Google's range, or
    -- Google out of it. Then come an address that does not verify, none at all, a masked one, and a missing host.
    16 * coalesce(looks_masked(ip) AND starts_with(whole_ip, regexp_replace(ip, '(\.0)*0?$|:$', '')), false)::INTEGER
      + coalesce(8 * (verdict != 1)::INTEGER + 4 * (verdict = 0)::INTEGER, 0)
      + 2 * looks_masked(ip)::INTEGER + (host IS NULL)::INTEGER AS flaws,
    NOT duplicate AND NOT is_visit AND (row_id < (FROM ingest_start) OR row_id IN (SELECT row_id FROM successors)) AS was_known
  FROM candidates
  JOIN groups USING (grp)
),
-- A log's lines stay together, or the same line could be kept from two logs and another one from neither.
averaged AS (SELECT *, CASE WHEN requests = 1 THEN flaws ELSE avg(flaws) OVER (PARTITION BY grp, log) END AS rank FROM judged),
ranked AS (
  SELECT
    *, row_number() OVER best_first > requests AS is_repeat, first_value(log) OVER best_first AS kept_log,
    first_value(row_id) OVER best_first > row_id AS is_improved
  FROM averaged
  WINDOW best_first AS (PARTITION BY grp ORDER BY rank, row_id)
)
SELECT grp, is_visit, row_id, log, ts, url_key, is_repeat, duplicate != is_repeat AS has_flipped, was_known, kept_log, is_improved
FROM ranked
WHERE has_flipped OR (NOT is_repeat AND row_id >= $first_new_row);

TRUNCATE candidates;

UPDATE visit_rows SET duplicate = NOT duplicate WHERE row_id IN (SELECT row_id FROM flips WHERE has_flipped AND is_visit);
UPDATE request_rows SET duplicate = NOT duplicate, counted = false
WHERE row_id IN (SELECT row_id FROM flips WHERE has_flipped AND NOT is_visit);
INSERT INTO touched SELECT url_key, ts FROM flips WHERE has_flipped AND NOT is_visit AND row_id < $first_new_row;

-- A better row for a request that was known before this ingest is no new request.
INSERT INTO successors
SELECT row_id, false
FROM flips
JOIN (SELECT grp, count(*) AS displaced FROM flips WHERE is_repeat AND was_known GROUP BY grp) USING (grp)
WHERE NOT has_flipped
QUALIFY row_number() OVER (PARTITION BY grp ORDER BY row_id) <= displaced;

INSERT INTO repeats
SELECT least(log, kept_log) AS earlier, greatest(log, kept_log) AS later, is_visit, count(*), count_if(is_improved)
FROM flips
WHERE is_repeat
GROUP BY ALL;

DROP TABLE flips;
