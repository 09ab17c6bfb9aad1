-- The selected requests on the hosts of the site crawl, each in one class. What Google got comes first, and then what
-- the site crawler found.
CREATE OR REPLACE MACRO classed_requests() AS TABLE
-- Text is looked at once for each URL, and labels once for each kind.
WITH requested AS MATERIALIZED (
  SELECT url_key, host, url FROM selected_rows WHERE row_id IN (SELECT max(row_id) FROM selected_rows GROUP BY url_key)
),
known AS MATERIALIZED (
  SELECT url_key, segment_on(host, url) AS segment, listed_class, is_variant FROM beside_site_crawl('requested')
),
answers AS MATERIALIZED (
  SELECT
    kind_id, CASE WHEN outcome = 'redirect' THEN 'redirect' WHEN is_error(outcome) THEN 'error' END AS answer_class,
    content <> 'HTML' OR is_robots OR googlebot_type = 'Page resource load' AS is_resource
  FROM labelled_kinds
)
SELECT
  host, day, known.segment, url_key,
  CASE
    WHEN answer_class IS NOT NULL THEN answer_class
    WHEN listed_class IS NOT NULL THEN listed_class
    WHEN is_resource THEN 'resource'
    WHEN is_variant THEN 'parameter variant'
    ELSE 'not in the crawl'
  END AS class
FROM selected_rows
JOIN answers USING (kind_id)
JOIN known USING (url_key);
