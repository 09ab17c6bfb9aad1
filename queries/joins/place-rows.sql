-- Spells the rows' hosts and URLs as the logs do, for the statement that makes the view's table from them.
CREATE OR REPLACE TEMP VIEW placed_rows AS
WITH logged_hosts AS (
  SELECT host, sum(requests) AS requests FROM day_counts JOIN hosted_kinds USING (kind_id) WHERE counted GROUP BY host
),
-- A log that names no host is taken to be about the file's main one, unless another log names that.
unnamed AS (
  SELECT mode(host) AS host FROM joined_rows
  HAVING EXISTS (FROM logged_hosts WHERE host IS NULL) AND mode(host) NOT IN (SELECT host FROM logged_hosts WHERE host IS NOT NULL)
),
placed AS (
  SELECT * REPLACE (
    CASE
      WHEN host IS NULL THEN (SELECT arg_max_null(host, requests) FROM logged_hosts)
      WHEN host IN (FROM unnamed) THEN NULL
      ELSE host
    END AS host
  )
  FROM joined_rows
),
-- %c3%a9 and %C3%A9 are one URL. Ours are in upper case; a log has them as they were sent.
spellings AS (
  SELECT host, lower(url) AS folded, regexp_replace(url, '%..', '', 'g') AS unescaped, arg_max(url, ts) AS logged
  FROM crawl_rows
  WHERE EXISTS (FROM joined_rows WHERE contains(url, '%')) AND is_selected_time(ts)
    AND (contains(path, '%') OR contains(query, '%'))
  GROUP BY ALL
)
SELECT placed.* REPLACE (coalesce(logged, url) AS url)
FROM placed
LEFT JOIN spellings ON spellings.host IS NOT DISTINCT FROM placed.host
  AND folded = lower(url) AND unescaped = regexp_replace(url, '%..', '', 'g');

$statement

DROP VIEW placed_rows;
DROP TABLE joined_rows;
