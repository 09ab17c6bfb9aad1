-- How long each listed URL waited after its lastmod for an answer to Googlebot. For a change from before the
-- logs begin the first crawl may have gone unseen, so those are left out.
CREATE OR REPLACE MACRO sitemap_lags() AS TABLE
WITH changed AS (
  SELECT states.host, url, url_key, lastmod
  FROM sitemap_states() AS states
  JOIN (SELECT host, min(started) AS began, max(ended) AS ended FROM coverage GROUP BY host) AS logs
    ON logs.host IS NOT DISTINCT FROM states.host
  WHERE lastmod BETWEEN date_trunc('day', began) AND ended AND is_selected_time(lastmod)
),
crawled AS (
  SELECT url_key, min(ts) AS next_crawl
  FROM selected_rows
  JOIN changed USING (url_key)
  WHERE is_googlebot AND ts >= lastmod AND NOT is_failure
  GROUP BY url_key
)
SELECT host, url, lastmod, next_crawl, epoch(next_crawl - lastmod) / 86400 AS days_to_crawl
FROM changed
LEFT JOIN crawled USING (url_key);
