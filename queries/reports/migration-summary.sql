-- How many of a migration's old URLs have each verdict, and with how many visits? Takes --redirect-map.
-- Needs: location
-- Joins: redirect_map|sitemap
-- Keeps: verdicts
-- Visits: at stake
SELECT host, verdict, count(*) AS urls, urls / sum(urls) OVER (PARTITION BY host) AS share, sum(visits)::BIGINT AS visits
FROM verdicts()
GROUP BY host, verdict, place
ORDER BY host, place;
