-- The URLs that something shows to be real pages of the hosts in the table `wanting`, each with the reason.
CREATE OR REPLACE MACRO wanted_urls(wanting) AS TABLE
WITH reasons AS (
  SELECT host, url, 'in the sitemap' AS reason FROM sitemap
  UNION ALL
  -- A site crawler falls into the same traps as Google, so its parameters and its far depths vouch for nothing.
  SELECT host, url, 'in the site crawl' FROM site_urls()
  WHERE class = 'indexable page' AND NOT contains(url, '?') AND coalesce(depth <= 10, true)
  UNION ALL
  SELECT host, url, 'visited' FROM search_performance WHERE clicks > 0
  UNION ALL
  SELECT DISTINCT host, path, 'visited' FROM landings
  WHERE hour >= coalesce(getvariable('selected_since')::TIMESTAMP - INTERVAL 30 DAYS, hour)
  UNION ALL
  SELECT coalesce(new_host, host), new_url, 'the target of a redirect' FROM redirect_map
  UNION ALL
  -- Another host's redirects count too. One to https, or to a final slash, only leads to the same page.
  SELECT redirect_host(host, location), redirect_url(source_url, location) AS target, 'the target of a redirect'
  FROM (
    SELECT DISTINCT kind_id, concat_ws('?', path, query) AS source_url, location
    FROM request_rows
    WHERE location IS NOT NULL AND verdict = 1 AND is_selected_time(ts)
  )
  JOIN (FROM hosted_kinds WHERE status BETWEEN 300 AND 399) USING (kind_id)
  WHERE path_key(target) <> path_key(source_url)
    OR replace(redirect_host(host, location), 'www.', '') <> replace(host, 'www.', '')
)
SELECT DISTINCT reasons.* FROM reasons JOIN query_table(wanting) AS wanting_hosts ON wanting_hosts.host IS NOT DISTINCT FROM reasons.host;
