-- For each property, which is the newest export that has any day from $from to $to? NULL leaves an end open.
SELECT DISTINCT ON (property)
  property, first_day, last_day, timezone, days, shares, hosts
FROM search_console_exports
WHERE last_day >= coalesce($from::DATE, last_day) AND first_day <= coalesce($to::DATE, first_day)
-- One that ends within the period says more about it than a later one that only overlaps.
ORDER BY property, last_day > coalesce($to::DATE, last_day), last_day DESC, first_day;
