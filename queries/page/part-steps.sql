-- In which days or hours ($unit) do a host's logs begin late or end early, so that a short bar is no drop in crawling?
SELECT host, date_trunc($unit::VARCHAR, started) AS step
FROM stretches
WHERE started >= step + to_minutes($slack_minutes)
UNION
SELECT host, date_trunc($unit::VARCHAR, ended) AS step
FROM stretches
WHERE step = date_trunc($unit::VARCHAR, ended + to_minutes($slack_minutes))
ORDER BY step;
