-- Which parameters or folders feed Googlebot URLs without end, and what would a robots.txt rule for each block?
WITH pages AS (
  SELECT crawled.*, sitemap.url IS NOT NULL AS is_listed
  FROM googlebot_urls() AS crawled
  LEFT JOIN sitemap ON sitemap.host IS NOT DISTINCT FROM crawled.host AND sitemap.url = crawled.url
),
candidates AS (
  SELECT
    host, url_key, path, query, requests, CASE WHEN is_new THEN local_day(first_crawl) END AS found_on,
    regexp_extract_all(url, '[?&;]([^=&;?]+=[^&;?]*)', 1) AS pairs
  FROM pages
  WHERE NOT is_listed AND resource_loads < requests AND coalesce(content, 'HTML') = 'HTML'
),
daily AS (
  SELECT days.host, day, coalesce(found, 0) AS new_urls, new_urls / requests AS new_share
  FROM host_days() AS days
  LEFT JOIN (SELECT host, found_on, count(*) AS found FROM candidates GROUP BY ALL) AS finds
    ON finds.host IS NOT DISTINCT FROM days.host AND found_on = day
),
-- The share must jump as well as the count, or a busy day on a large site would do.
jumps AS (
  SELECT host, day, new_urls, median(new_urls) OVER earlier AS usual
  FROM daily
  WINDOW earlier AS (PARTITION BY host ORDER BY day ROWS BETWEEN 28 PRECEDING AND 1 PRECEDING)
  QUALIFY count(*) OVER earlier >= 3 AND new_urls >= 3 * usual + 30 AND new_share >= 0.15
    AND new_share >= 2 * median(new_share) OVER earlier
),
jumped AS (
  SELECT candidates.* FROM candidates SEMI JOIN jumps ON jumps.host IS NOT DISTINCT FROM candidates.host AND day = found_on
),
parameters AS (
  SELECT host, url_key, requests, len(pairs) AS beside, unnest(pairs) AS pair, split_part(pair, '=', 1) AS name
  FROM candidates
),
-- A parameter with a value of its own for most URLs names a page, as ?id= does, unless it is a known kind of noise.
traits AS (
  SELECT
    host, name,
    regexp_matches(name, '(?i)sess|^sid$|^utm_|clid$|sort|^order(by)?$|filter|replytocom') AS is_noise,
    NOT is_noise AND count(DISTINCT hash(pair)) > count(*) / 3 AS is_identifier
  FROM parameters
  GROUP BY host, name
),
combinations AS (
  SELECT url_key
  FROM parameters
  JOIN traits ON traits.host IS NOT DISTINCT FROM parameters.host AND traits.name = parameters.name
  WHERE requests <= 2
  GROUP BY url_key
  HAVING bool_or(is_noise) OR (max(beside) >= 2 AND NOT bool_or(is_identifier))
),
crawl_sizes AS (
  SELECT host, sum(googlebot_requests) AS host_requests FROM host_days() GROUP BY host
),
by_parameter AS (
  SELECT
    parameters.host, name,
    count(*) FILTER (url_key IN (SELECT url_key FROM jumped)) AS jumped_urls,
    count(*) FILTER (url_key IN (SELECT url_key FROM combinations)) AS combined_urls
  FROM parameters
  JOIN crawl_sizes ON crawl_sizes.host IS NOT DISTINCT FROM parameters.host
  GROUP BY parameters.host, name, host_requests
  HAVING jumped_urls >= 100 OR combined_urls >= greatest(300, 0.25 * host_requests)
),
-- A folder has only Discovery against it, which means little in under 30 days of history.
by_folder AS (
  SELECT host, min(path) AS low, max(path) AS high, count(*) AS jumped_urls
  FROM jumped
  WHERE len(pairs) = 0 AND EXISTS (
    FROM (SELECT host, min(ts) AS began FROM crawl_rows GROUP BY host) AS history
    JOIN host_days() AS days ON days.host IS NOT DISTINCT FROM history.host
    WHERE history.host IS NOT DISTINCT FROM jumped.host AND day - local_day(began) >= 29
  )
  GROUP BY host, regexp_extract(path, '^/[^/]+/')
  HAVING count(*) >= 100
),
causes AS (
  SELECT host, 'parameter' AS kind, name AS cause, greatest(jumped_urls, combined_urls) AS weight FROM by_parameter
  UNION ALL
  -- The deepest folder that holds them all.
  SELECT host, 'folder', left(low, list_max([i FOR i IN range(1, length(low) + 1) IF low[i] = '/' AND left(low, i) = left(high, i)])),
    jumped_urls
  FROM by_folder
),
worst AS (
  FROM causes QUALIFY is_shown(row_number() OVER (PARTITION BY host ORDER BY weight DESC, cause))
),
blocked AS (
  SELECT
    worst.host, kind, cause, weight,
    CASE
      WHEN kind = 'folder' THEN 'Disallow: ' || nullif(cause, '/')
      WHEN bool_or(contains(path, ';' || cause || '=')) THEN 'Disallow: /*' || cause || '='
      ELSE 'Disallow: /*?*' || cause || '='
    END AS rule,
    count(*) AS urls,
    sum(requests) AS requests,
    count(*) FILTER (is_listed) AS in_sitemap,
    arg_max(url, first_crawl) AS example
  FROM worst
  JOIN pages ON pages.host IS NOT DISTINCT FROM worst.host
    AND CASE kind WHEN 'folder' THEN starts_with(path, cause) ELSE contains(url, cause || '=') END
  GROUP BY worst.host, kind, cause, weight
)
SELECT
  blocked.host, kind, cause, rule, urls, requests,
  CASE WHEN EXISTS (FROM sitemap WHERE sitemap.host IS NOT DISTINCT FROM blocked.host) THEN in_sitemap END AS in_sitemap,
  example, overall_since, overall_peak, overall_usual
FROM blocked
LEFT JOIN (
  SELECT host, min(day) AS overall_since, max(new_urls) AS overall_peak, arg_min(usual, day) AS overall_usual
  FROM jumps
  GROUP BY host
) AS jump ON jump.host IS NOT DISTINCT FROM blocked.host
ORDER BY blocked.host, weight DESC, cause;
