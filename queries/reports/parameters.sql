-- Which query parameters does Google crawl, and how many URLs does each make?
--
-- Note: A request counts once under each of its parameters. Shares are of all the host's requests.
WITH totals AS (
  SELECT host, count(*) AS host_requests FROM selected_rows GROUP BY host
),
queried AS (
  SELECT host, path, query, count(*) AS requests FROM selected_rows WHERE query <> '' GROUP BY host, path, query
),
named AS (
  SELECT *, unnest(list_distinct([split_part(pair, '=', 1) FOR pair IN string_split(query, '&') IF pair <> ''])) AS parameter
  FROM queried
)
SELECT
  named.host,
  parameter,
  sum(requests) AS requests,
  sum(requests) / host_requests AS share,
  count(*) AS urls,
  count(DISTINCT path) AS paths,
  min(path || '?' || query) AS example
FROM named
JOIN totals ON totals.host IS NOT DISTINCT FROM named.host
GROUP BY named.host, parameter, host_requests
ORDER BY requests DESC, named.host, parameter;
