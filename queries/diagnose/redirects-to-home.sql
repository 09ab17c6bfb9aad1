-- Which URLs last redirected Googlebot to the home page?
SELECT
  host, url, last_status AS status, last_location AS location, requests, last_crawl,
  count(*) OVER (PARTITION BY host) AS overall_urls
FROM googlebot_urls()
WHERE last_outcome = 'redirect'
  AND regexp_full_match(last_location, '(?i)((https?:)?//[^/?#]+/?|/)(index\.\w+)?([?#].*)?')
  -- Other spellings of the home page belong there, and so does a link out to another site's.
  AND NOT regexp_full_match(path, '(?i)/+((index|default|home)(\.\w+)?/?)?')
  AND coalesce(
    nullif(regexp_extract(lower(last_location), '//(www\.)?([^/?#:]+)', 2), '') = regexp_replace(host, '^www\.', '')
      OR NOT regexp_matches(path, '^/(out|go|goto|link|redirect|click)\b'),
    true
  )
QUALIFY overall_urls >= 10 AND is_shown(row_number() OVER (PARTITION BY host ORDER BY requests DESC, url))
ORDER BY host, requests DESC, url;
