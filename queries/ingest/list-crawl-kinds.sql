-- Tells add-rows.sql which kinds are crawling.
SET VARIABLE is_crawl_kind = (
  SELECT list(kind_id IS NOT NULL ORDER BY id)
  FROM range(1, (SELECT max(kind_id) + 1 FROM kinds)) AS ids(id) LEFT JOIN crawl_kinds ON kind_id = id
);
