-- The copies that this ingest found, with the requests that they repeat. A CDN's odd second delivery is not one.
SELECT copy.name, original.name AS original, coalesce(sum(requests) FILTER (NOT is_visit), 0) AS requests,
  coalesce(sum(requests) FILTER (is_visit), 0) AS visits, sum(improved) AS improved
FROM repeats
JOIN reads AS original ON original.read_id = read_of(earlier)
JOIN reads AS copy ON copy.read_id = read_of(later)
WHERE earlier != later AND later IN (SELECT later FROM copies)
GROUP BY copy.name, original.name
ORDER BY requests DESC, copy.name, original;
