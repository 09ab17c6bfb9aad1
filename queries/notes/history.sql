-- How many days of logs does each host have, up to the end of the period? Purpose means little with few.
SELECT host, count(DISTINCT day) AS days
FROM (SELECT host, unnest(days_between(started, ended)) AS day FROM coverage WHERE is_selected_host(host))
WHERE day <= getvariable('selected_to')::DATE
GROUP BY host;
