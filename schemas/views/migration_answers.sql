-- What Googlebot got, and when, for a migration's URLs and for wherever a redirect leads. Those may be on any host,
-- so only the period narrows this.
-- A log shows http://host/a and https://host/a as one URL, and so does a log without hosts for old.example/a and
-- new.example/a. The redirect from the one to the other is kept apart, as `is_twin`.
CREATE OR REPLACE VIEW migration_answers AS
WITH asked AS NOT MATERIALIZED (
  FROM crawl_rows WHERE is_googlebot AND answer <> 'declined' AND is_selected_time(ts) AND EXISTS (FROM old_urls)
),
wanted AS (
  SELECT unnest([url, new_url]) AS url FROM old_urls
  UNION
  SELECT redirect_url(url, location) FROM (SELECT DISTINCT url, location FROM asked WHERE location IS NOT NULL)
),
-- Keys spare reading every request's text. A log may spell a path as we have it, with fewer escapes or with more.
wanted_keys AS (
  SELECT url_key
  FROM scoped_states
  WHERE path_key IN (
    SELECT path_key(unnest([path, decoded(path), replace(url_encode(decoded(path)), '%2F', '/')]))
    FROM (SELECT split_part(url, '?', 1) AS path FROM wanted)
  )
),
answers AS (
  SELECT
    host, url, scheme, status, answer, location, list(ts) AS times, min(ts) AS first_crawl, max(ts) AS last_crawl,
    max(epoch_ms(ts) * 1048576 + row_id % 1048576) AS recency
  FROM asked
  WHERE url_key IN (FROM wanted_keys)
  GROUP BY ALL
)
SELECT
  *,
  decoded(url) AS page,
  CASE WHEN answer = 'redirect' THEN decoded(redirect_url(url, location)) END AS to_page,
  redirect_host(coalesce(host, ''), location) AS to_host,
  lower(regexp_extract(location, '^(?i:https?)')) AS to_scheme,
  coalesce(
    to_page = page AND regexp_matches(location, '^(?i:https?:)?//')
      AND (host IS NULL OR (to_host = host AND to_scheme IS DISTINCT FROM scheme)),
    false
  ) AS is_twin
FROM answers;
