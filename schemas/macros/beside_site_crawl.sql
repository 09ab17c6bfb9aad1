-- The rows of a table or CTE with `host` and `url`, on the hosts of the site crawl, with what it says of each.
-- A URL that it lacks is a variant if it has the same path with other parameters. Where those parameters make pages of
-- their own, as in /index.php?id=7, the URL is one more such page.
CREATE OR REPLACE MACRO beside_site_crawl(logged) AS TABLE
WITH site AS MATERIALIZED (
  FROM site_urls()
),
site_paths AS (
  SELECT
    host, split_part(url, '?', 1) AS path,
    coalesce(list(DISTINCT parameter_names(url)) FILTER (class = 'indexable page' AND contains(url, '?')), []) AS page_parameters
  FROM site
  GROUP BY ALL
)
SELECT
  beside.*, site.url IS NOT NULL AS is_listed, site.class AS listed_class, site.depth, site.inlinks,
  CASE WHEN site.url IS NULL AND site_paths.path IS NOT NULL AND contains(beside.url, '?')
    THEN NOT list_contains(page_parameters, parameter_names(beside.url)) ELSE false
  END AS is_variant
FROM query_table(logged) AS beside
SEMI JOIN (SELECT DISTINCT host FROM site) AS hosts ON hosts.host IS NOT DISTINCT FROM beside.host
LEFT JOIN site ON site.host IS NOT DISTINCT FROM beside.host AND site.url = beside.url
LEFT JOIN site_paths ON site_paths.host IS NOT DISTINCT FROM beside.host AND site_paths.path = split_part(beside.url, '?', 1);
