-- How many requests are stored.
SELECT coalesce(sum(requests), 0) AS requests FROM day_counts;
