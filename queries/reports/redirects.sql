-- Which redirects does Google keep requesting, and where do they lead?
-- Needs: location
SELECT
  host,
  url,
  status,
  location,
  count(*) AS requests,
  min(ts) AS first_seen,
  max(ts) AS last_seen
FROM selected_rows
WHERE outcome = 'redirect'
GROUP BY host, url, status, location
ORDER BY requests DESC, host, url, status, location;
