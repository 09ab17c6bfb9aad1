-- Which of the selected host's sources are sampled, and which columns can some or all of their logs not fill?
SELECT
  source,
  min(sample_rate) AS sample_rate,
  list_sort(list_distinct(flatten(list(DISTINCT missing)))) AS missing_in_some,
  list_reduce(list(DISTINCT missing), lambda kept, next: list_intersect(kept, next)) AS missing_in_all
FROM logs
WHERE format IS NOT NULL AND source IN (SELECT source FROM hosted_kinds WHERE is_selected_host(host))
GROUP BY source
ORDER BY source;
