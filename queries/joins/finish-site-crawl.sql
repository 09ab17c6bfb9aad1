-- One row for each URL, from the fullest export that has it. Without a content type, the extension tells a page.
CREATE OR REPLACE TEMP TABLE kept_site_crawl AS
SELECT
  host, url, status,
  coalesce(is_html, content_of(NULL, nullif(regexp_extract(lower(split_part(url, '?', 1)), '\.([a-z][a-z\d]{1,4})$', 1), '')) = 'HTML') AS is_html,
  indexable, reason, canonical, depth, inlinks, scheme
FROM placed_rows
QUALIFY row_number() OVER (PARTITION BY host, url, scheme ORDER BY fields DESC, indexable DESC, depth) = 1;
