-- Turns the entries into the rows of the view `sitemap`: one row per host and URL, both spelled as the logs spell them.
CREATE OR REPLACE TEMP TABLE kept_sitemap AS
WITH logged_hosts AS (
  SELECT host, sum(requests) AS requests FROM day_counts JOIN hosted_kinds USING (kind_id) WHERE counted GROUP BY host
),
-- A log that names no host is taken to be about the sitemap's main one, unless another log names that.
unnamed AS (
  SELECT mode(host) AS host FROM listed_urls
  HAVING EXISTS (FROM logged_hosts WHERE host IS NULL) AND mode(host) NOT IN (SELECT host FROM logged_hosts WHERE host IS NOT NULL)
),
placed AS (
  SELECT
    CASE
      WHEN host IS NULL THEN (SELECT arg_max_null(host, requests) FROM logged_hosts)
      WHEN host IN (FROM unnamed) THEN NULL
      ELSE host
    END AS host,
    url, lastmod, file
  FROM listed_urls
),
-- %c3%a9 and %C3%A9 are one URL. Ours are in upper case; a log has them as they were sent.
spellings AS (
  SELECT host, lower(url) AS folded, regexp_replace(url, '%..', '', 'g') AS unescaped, arg_max(url, ts) AS logged
  FROM crawl_rows
  WHERE EXISTS (FROM listed_urls WHERE contains(url, '%')) AND is_selected_time(ts)
    AND (contains(path, '%') OR contains(query, '%'))
  GROUP BY ALL
)
SELECT placed.host, coalesce(logged, url) AS url, max(lastmod) AS lastmod, min(file) AS file
FROM placed
LEFT JOIN spellings ON spellings.host IS NOT DISTINCT FROM placed.host
  AND folded = lower(url) AND unescaped = regexp_replace(url, '%..', '', 'g')
GROUP BY ALL;

DROP TABLE listed_urls;
