-- Lists of numbers that let a scan for one URL skip most rows without reading their paths, which a subquery or a parameter
-- does not: the keys that it may have in Google's crawl, unless it has many variants, and the kinds of the other crawlers.
-- No row has -1, which stands for an empty list.
SELECT
  (SELECT if(count(*) <= 100, coalesce(string_agg(url_key, ', '), '-1'), NULL) FROM keys_near($url) WHERE NOT selects_crawlers()) AS keys,
  (SELECT coalesce(string_agg(kind_id, ', '), '-1') FROM kinds WHERE kind_id NOT IN (FROM crawl_kinds)) AS otherKinds;
