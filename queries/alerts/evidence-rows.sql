-- The rows of a public view that meet a question's conditions. Columns that the view lacks are NULL.
SELECT id, ts, host, url, status, crawler, since
FROM (FROM $view UNION ALL BY NAME SELECT NULL::VARCHAR AS host, NULL::VARCHAR AS url, NULL::INTEGER AS status, NULL::VARCHAR AS crawler, NULL::TIMESTAMP AS since WHERE false)
JOIN asked_days AS ask ON day = ts::DATE
WHERE is_asked(ts) AND $conditions
