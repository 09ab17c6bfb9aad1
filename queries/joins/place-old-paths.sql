-- After a move to another host the busiest is the new one. So a map's bare paths go to the host that redirects most of them.
UPDATE joined_rows
SET host = (
  SELECT host
  FROM crawl_rows
  WHERE is_selected_time(ts) AND url IN (SELECT url FROM joined_rows WHERE host IS NULL)
  GROUP BY host
  ORDER BY count(DISTINCT url_key) FILTER (outcome = 'redirect') DESC, count(DISTINCT url_key) DESC, host
  LIMIT 1
)
WHERE host IS NULL;
