-- The selected crawl by day. Every day that a log covers also has one row without labels or requests, so that a day
-- without a crawl sums to 0 and a day without logs is absent.
CREATE OR REPLACE VIEW day_sums AS
SELECT host, step::DATE AS day, * EXCLUDE (host, step) FROM crawl_steps('day')
UNION ALL BY NAME
SELECT DISTINCT host, day, 0 AS requests, 0 AS discoveries
FROM (SELECT host, unnest(days_between(started, ended)) AS day FROM coverage WHERE is_selected_host(host))
WHERE day BETWEEN coalesce(getvariable('selected_from')::DATE, day) AND coalesce(getvariable('selected_to')::DATE, day);
