-- One row per URL that Googlebot itself fetched, from the table `crawled`, which holds some URLs' `period_rows`. Only its
-- requests decide what is indexed. Numbers are grouped first and the text joined on afterwards, which keeps millions of
-- URLs within the memory limit.
CREATE OR REPLACE MACRO sum_urls(crawled) AS TABLE
-- Comparing labels once for each kind of request, and not for each row, spares much of the work.
WITH flags AS MATERIALIZED (
  SELECT
    kind_id, kind_answer = 'good' AND outcome = 'success' AS is_success,
    kind_answer = 'good' AND outcome = 'not-modified' AS is_not_modified, kind_answer = 'redirect' AS is_redirect,
    googlebot_type = 'Page resource load' AS is_resource, status < 300 AS is_2xx
  FROM scoped_kinds
  WHERE is_googlebot AND kind_answer <> 'declined' AND is_selected_host(host)
),
-- With a URL's rows scattered, DuckDB would write its wide running totals to disk for nearly every row.
sorted AS (
  SELECT url_key, row_id, ts, kind_id, bytes
  FROM query_table(crawled)
  ORDER BY url_key
),
totals AS (
  SELECT
    url_key,
    arg_max(row_id, epoch_ms(ts) * 1048576 + row_id % 1048576) AS row_id,
    arg_min(CASE WHEN is_not_modified THEN -1 ELSE row_id END, ts) AS first_row_id,
    count(*) AS requests,
    min(ts) AS first_crawl,
    max(CASE WHEN is_success OR is_not_modified THEN ts END) AS last_good,
    min(CASE WHEN is_redirect THEN ts END) < last_good AS answered_after_redirect,
    count(CASE WHEN is_success THEN 1 END) AS successes,
    count(CASE WHEN is_not_modified THEN 1 END) AS not_modified,
    count(CASE WHEN is_redirect THEN 1 END) AS redirects,
    requests - successes - not_modified - redirects AS errors,
    count(CASE WHEN is_resource THEN 1 END) AS resource_loads,
    -- An error page says nothing about a file's type or size, so these come from the answers with a 2xx status.
    arg_max(kind_id, CASE WHEN is_2xx THEN ts END) AS ok_kind_id,
    arg_max(bytes, CASE WHEN is_2xx THEN ts END) AS ok_bytes,
    min(CASE WHEN is_2xx THEN bytes END) AS min_bytes,
    max(CASE WHEN is_2xx THEN bytes END) AS max_bytes,
    -- Counting distinct sizes in one word of bits is close enough up to a dozen, and takes no memory.
    bit_count(bit_or(CASE WHEN is_2xx THEN 1::BIGINT << (hash(bytes) % 62)::BIGINT END)) AS sizes
  FROM sorted
  JOIN flags USING (kind_id)
  GROUP BY url_key
)
SELECT
  host, concat_ws('?', path, query) AS url, path, query, is_robots,
  totals.* EXCLUDE (row_id, first_row_id, ok_kind_id, answered_after_redirect),
  first_row_id IN (SELECT first_row_id FROM scoped_states WHERE is_selected_rank(first_rank) AND first_row_id IS NOT NULL) AS is_new,
  answer_at(kind_answer, size_limit, bytes) AS last_answer,
  -- A log shows http://host/a and https://host/a as one URL, so the redirect between them must not pass for a move.
  last_answer = 'good' OR (last_answer = 'redirect' AND last_good IS NOT NULL AND coalesce(
    location = 'https://' || host || url, scheme IS DISTINCT FROM 'https' AND answered_after_redirect
  )) AS answers,
  coalesce(ok_content, CASE WHEN status = 304 THEN content END) AS content,
  ts AS last_crawl, status AS last_status, outcome AS last_outcome, is_failing(last_answer) AS last_failed,
  location AS last_location,
  method AS last_method, scheme AS last_scheme, googlebot_type AS last_type, edge_action AS last_edge_action
FROM totals
JOIN (SELECT * EXCLUDE (url_key) FROM request_rows WHERE is_selected_time(ts)) USING (row_id)
JOIN scoped_kinds USING (kind_id)
LEFT JOIN (SELECT kind_id AS ok_kind_id, content AS ok_content FROM scoped_kinds) USING (ok_kind_id);
