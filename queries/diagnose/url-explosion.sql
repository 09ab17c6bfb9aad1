-- Which parameters or folders feed Googlebot URLs without end, and what would a robots.txt rule for each block?
WITH pages AS NOT MATERIALIZED (
  SELECT
    crawled.host, crawled.url, url_key, path, requests, first_crawl, sitemap.url IS NOT NULL AS is_listed,
    NOT is_listed AND resource_loads < requests AND coalesce(content, 'HTML') = 'HTML' AS is_suspect,
    CASE WHEN is_new THEN local_day(first_crawl) END AS found_on,
    contains(crawled.url, '=') AS has_parameters
  FROM googlebot_urls() AS crawled
  LEFT JOIN sitemap ON sitemap.host IS NOT DISTINCT FROM crawled.host AND sitemap.url = crawled.url
),
-- With under 30 days of history, a URL's first crawl in the logs is too weak a sign by itself.
hosts AS (
  SELECT days.host, sum(googlebot_requests) AS host_requests, max(day) - local_day(began) >= 29 AS has_history
  FROM host_days() AS days
  JOIN (SELECT host, min(started) AS began FROM coverage GROUP BY host) AS logs ON logs.host IS NOT DISTINCT FROM days.host
  GROUP BY days.host, began
),
daily AS (
  SELECT days.host, day, coalesce(found, 0) AS new_urls, new_urls / requests AS new_share
  FROM host_days() AS days
  LEFT JOIN (SELECT host, found_on, count(*) AS found FROM pages WHERE is_suspect GROUP BY ALL) AS finds
    ON finds.host IS NOT DISTINCT FROM days.host AND found_on = day
),
-- The share must jump as well as the count, or a busy day on a large site would do.
jumps AS (
  SELECT host, day, new_urls, median(new_urls) OVER earlier AS usual
  FROM daily
  WINDOW earlier AS (PARTITION BY host ORDER BY day ROWS BETWEEN 28 PRECEDING AND 1 PRECEDING)
  QUALIFY count(*) OVER earlier >= 3 AND new_urls >= 3 * usual + 30 AND new_share >= 0.15
    AND new_share >= least(0.6, 2 * median(new_share) OVER earlier)
),
suspects AS NOT MATERIALIZED (
  SELECT pages.*, jumps.day IS NOT NULL AS has_jumped
  FROM pages
  LEFT JOIN jumps ON jumps.host IS NOT DISTINCT FROM pages.host AND jumps.day = found_on
  WHERE is_suspect
),
parameters AS NOT MATERIALIZED (
  SELECT host, url_key, path_key, requests, has_jumped, len(pairs) AS beside, unnest(pairs) AS pair, split_part(pair, '=', 1) AS name
  FROM (
    SELECT *, hash(split_part(path, ';', 1)) AS path_key, regexp_extract_all(url, '[?&;]([^=&;?]+=[^&;?]*)', 1) AS pairs
    FROM suspects
    WHERE has_parameters
  )
),
-- Noise never changes the page. A parameter with a value of its own for most URLs, on a few paths, names a page as
-- ?id= does.
traits AS (
  SELECT
    host, name,
    regexp_matches(name, '(?i)sess|^sid$|^utm_|clid$|sort|^order(by)?$|filter|replytocom|^(date|day|week|month)$') AS is_noise,
    NOT is_noise AND approx_count_distinct(pair) > count(*) / 3 AND approx_count_distinct(path_key) < 10 AS is_identifier
  FROM parameters
  GROUP BY host, name
),
judged_urls AS (
  SELECT url_key, bool_or(is_noise) AS is_noisy, bool_or(is_identifier) AS is_identified
  FROM parameters
  JOIN traits ON traits.host IS NOT DISTINCT FROM parameters.host AND traits.name = parameters.name
  WHERE is_noise OR is_identifier
  GROUP BY url_key
),
-- An explosion that began before the logs shows no jump, but many combinations that are each fetched once or twice.
by_parameter AS (
  SELECT
    parameters.host, name,
    count(*) FILTER (has_jumped AND (has_history OR is_noisy OR is_identified IS NOT true)) AS jumped_urls,
    count(*) FILTER (requests <= 2 AND (is_noisy OR (beside >= 2 AND is_identified IS NOT true))) AS combined_urls
  FROM parameters
  JOIN hosts ON hosts.host IS NOT DISTINCT FROM parameters.host
  LEFT JOIN judged_urls USING (url_key)
  GROUP BY parameters.host, name, host_requests
  HAVING jumped_urls >= 50 OR combined_urls >= greatest(300, 0.25 * host_requests)
),
by_folder AS (
  SELECT suspects.host, min(path) AS low, max(path) AS high, count(*) AS jumped_urls
  FROM suspects
  JOIN hosts ON hosts.host IS NOT DISTINCT FROM suspects.host
  WHERE has_jumped AND has_history AND NOT has_parameters
  GROUP BY suspects.host, section_of(path)
  HAVING count(*) >= 100
),
causes AS (
  SELECT host, 'parameter' AS kind, name AS cause, greatest(jumped_urls, combined_urls) AS weight FROM by_parameter
  UNION ALL
  -- The deepest folder that holds them all.
  SELECT
    host, 'folder',
    left(low, list_max([i FOR i IN range(1, length(low) + 1) IF low[i] = '/' AND left(low, i) = left(high, i)])),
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
  FROM pages
  JOIN worst ON pages.host IS NOT DISTINCT FROM worst.host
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
