-- days.sql for `requests` and `crawl`, in one scan that hashes each kind's labels once instead of for every row. New
-- definitions of the views change every fingerprint.
WITH kind_hashes AS (
  SELECT kind_id, hash(hash(*COLUMNS(* EXCLUDE (kind_id)))) AS kind_hash FROM scoped_kinds
),
sums AS (
  SELECT
    ts::DATE AS day, counted, count(*) AS rows,
    sum(hash(hash(ts, kind_hash, ip, verdict, path, query, referer, location, bytes, duration_ms))) AS total
  FROM request_rows JOIN kind_hashes USING (kind_id)
  WHERE NOT duplicate
  GROUP BY ALL
),
-- They decide `purpose`.
firsts AS (
  SELECT rank_time(first_rank)::DATE AS day, sum(hash(hash(url_key, first_rank, kind_hash))) AS total
  FROM url_states JOIN kind_hashes ON kind_id = first_kind_id
  WHERE first_row_id IS NOT NULL
  GROUP BY ALL
),
days AS (
  SELECT 'requests' AS view, day, sum(rows) AS rows, sum(total) AS total FROM sums GROUP BY day
  UNION ALL
  SELECT 'crawl', day, rows, sums.total + coalesce(firsts.total, 0) FROM sums LEFT JOIN firsts USING (day) WHERE counted
)
SELECT view, day, rows, (total + (SELECT sum(hash(hash)) FROM crawlwatch_definitions))::VARCHAR AS fingerprint
FROM days
ORDER BY day;
