-- One row for each page. Within a table its rows add up, such as those for its #fragments. Two exports may cover the
-- same days, so of those the larger counts.
CREATE OR REPLACE TEMP TABLE kept_search_performance AS
SELECT host, url, max(clicks)::BIGINT AS clicks, max(impressions)::BIGINT AS impressions
FROM (SELECT host, url, sum(clicks) AS clicks, sum(impressions) AS impressions FROM placed_rows GROUP BY host, url, table_number)
GROUP BY host, url;
