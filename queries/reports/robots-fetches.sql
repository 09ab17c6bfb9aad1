-- When did Google fetch robots.txt, and what did it get? One row for each run of like answers, the newest first.
--
-- Note: A change of size starts a new row, and may mean that the rules changed. A 304 continues a run of 200s.
WITH fetches AS (
  SELECT
    host, ts, row_id, outcome, answer_of(status, timeout) AS answer,
    -- Only a whole copy has the file's size. An error page's can differ every time.
    CASE WHEN outcome = 'success' AND method IS DISTINCT FROM 'HEAD' THEN bytes END AS size
  FROM selected_rows
  WHERE is_robots
),
marked AS (
  SELECT
    *,
    answer IS DISTINCT FROM lag(answer) OVER in_order
      -- Some logs count the headers too, whose length wavers.
      OR coalesce(abs(size - lag(size IGNORE NULLS) OVER in_order) > 0.02 * size, false) AS is_change
  FROM fetches
  WINDOW in_order AS (PARTITION BY host ORDER BY ts, row_id)
),
runs AS (
  SELECT *, count_if(is_change) OVER (PARTITION BY host ORDER BY ts, row_id) AS run FROM marked
)
SELECT
  host,
  min(ts) AS first_fetch,
  max(ts) AS last_fetch,
  count(*) AS fetches,
  coalesce(nullif(answer, 0)::VARCHAR, 'timeout') AS answer,
  max(size) AS bytes,
  CASE any_value(outcome)
    WHEN 'success' THEN 'rules obeyed'
    WHEN 'not-modified' THEN 'rules obeyed'
    WHEN 'redirect' THEN 'redirect followed'
    WHEN 'client-error' THEN 'no rules'
    ELSE 'crawling may stop'
  END AS effect
FROM runs
GROUP BY host, run, runs.answer
ORDER BY first_fetch DESC, run DESC, host;
