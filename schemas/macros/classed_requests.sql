-- The selected requests on the hosts of the site crawl, each in one class. What Google got comes first, and then what
-- the site crawler found.
CREATE OR REPLACE MACRO classed_requests() AS TABLE
WITH requested AS NOT MATERIALIZED (
  FROM selected_rows
)
SELECT
  host, day, segment, url_key,
  CASE
    WHEN outcome = 'redirect' THEN 'redirect'
    WHEN is_error(outcome) THEN 'error'
    WHEN listed_class IS NOT NULL THEN listed_class
    WHEN content <> 'HTML' OR is_robots OR googlebot_type = 'Page resource load' THEN 'resource'
    WHEN is_variant THEN 'parameter variant'
    ELSE 'not in the crawl'
  END AS class
FROM beside_site_crawl('requested');
