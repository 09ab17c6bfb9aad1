-- Which hosts do the logs cover, or hold requests for? NULL stands for the logs that name none.
SELECT host FROM hosted_kinds
UNION
SELECT host FROM log_spans WHERE host IS NOT NULL
ORDER BY host;
