-- What the database holds, in one row.
WITH by_kind AS (
  SELECT kind_id, sum(requests) AS requests, min(first_request) AS first, max(last_request) AS last
  FROM day_counts
  GROUP BY kind_id
),
by_host AS (
  SELECT host, sum(requests) AS requests, min(first) AS first, max(last) AS last
  FROM by_kind JOIN kinds USING (kind_id)
  GROUP BY host
)
SELECT
  coalesce(sum(requests), 0)::BIGINT AS requests,
  min(first) AS first,
  max(last) AS last,
  coalesce(list(host ORDER BY requests DESC, host) FILTER (host IS NOT NULL), []) AS hosts
FROM by_host;
