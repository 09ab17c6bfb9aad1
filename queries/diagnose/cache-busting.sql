-- Which scripts, styles and fonts does Googlebot fetch again and again under new fingerprints?
WITH assets AS (
  SELECT
    host, url, path, requests, last_crawl, coalesce(ok_bytes, 0) * successes AS bytes,
    -- A fingerprint is the query, a version such as v12, a word of six or more characters that looks like a hash, or a
    -- build number as in app.412.js.
    array_to_string([
      CASE WHEN regexp_full_match(word, 'v\d+|[0-9a-f]{8,}') OR (length(word) >= 6 AND regexp_matches(word, '\d'))
        THEN '*' ELSE word END
      FOR word IN regexp_extract_all(regexp_replace(path, '([a-z]\.)\d+(\.\w+)$', '\1*\2'), '[A-Za-z0-9]+|[^A-Za-z0-9]+')
    ], '') AS asset
  FROM notable_urls()
  WHERE content IN ('JavaScript', 'CSS', 'Font')
),
busted AS (
  SELECT
    host, asset, count(*) AS fingerprints, sum(requests) AS requests, sum(bytes) AS bytes,
    arg_max(url, last_crawl) AS example
  FROM assets
  GROUP BY host, asset
  -- Files that are named by a hash alone may be the many chunks of one build.
  HAVING count(*) >= CASE WHEN regexp_matches(asset, '/\*(\.\*)*(\.chunk|\.min)?\.\w+$') AND count(DISTINCT path) > 1
    THEN 200 ELSE 10 END
)
SELECT
  busted.*,
  count(*) OVER by_host AS overall_assets,
  sum(requests) OVER by_host AS overall_requests,
  overall_requests / host_requests AS overall_share
FROM busted
JOIN (SELECT host, sum(googlebot_requests) AS host_requests FROM host_days() GROUP BY host) AS hosts
  ON hosts.host IS NOT DISTINCT FROM busted.host
WINDOW by_host AS (PARTITION BY busted.host)
-- Any site that deploys has many fingerprints. It matters once they take a good part of the crawl.
QUALIFY overall_requests >= 30 AND overall_share >= 0.15
  AND is_shown(row_number() OVER (by_host ORDER BY requests DESC, asset))
ORDER BY busted.host, requests DESC, asset;
