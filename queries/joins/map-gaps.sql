-- How many old URLs does the redirect map send to several places, and how many to none?
SELECT is_open, count(*) AS urls, min(url) AS example
FROM (
  SELECT url, count(new_url) = 0 AS is_open FROM map_rows
  GROUP BY host, url HAVING is_open OR count(DISTINCT new_url) > 1 OR count(DISTINCT new_host) > 1
)
GROUP BY is_open
ORDER BY is_open;
