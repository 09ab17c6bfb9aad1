-- How much of the site crawl's indexable pages Googlebot requested, by 'depth' or by 'inlinks'. `step` is where each
-- row's range of inlinks begins.
CREATE OR REPLACE MACRO crawl_by(measure) AS TABLE
SELECT
  host,
  CASE measure WHEN 'depth' THEN depth ELSE list_max([edge FOR edge IN [0, 1, 2, 5, 10, 50, 200] IF edge <= inlinks]) END AS step,
  count(*) AS pages,
  count(*) FILTER (requests > 0) AS crawled_pages,
  crawled_pages / pages AS crawled_share,
  sum(requests)::BIGINT AS requests,
  round(avg(requests), 2) AS requests_per_page
FROM site_pages()
GROUP BY host, step;
