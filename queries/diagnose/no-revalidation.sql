-- On a site that hardly ever answers 304, which pages does Googlebot download again and again at the same size?
WITH page_kinds AS MATERIALIZED (
  SELECT kind_id, host, outcome = 'not-modified' AS is_not_modified
  FROM scoped_kinds
  WHERE is_googlebot AND kind_answer = 'good' AND content = 'HTML' AND NOT is_robots AND is_selected_host(host)
),
hosts AS (
  SELECT
    host, row_number() OVER ()::INTEGER AS host_id,
    sum(if(is_not_modified, requests, 0)) / sum(requests) AS overall_not_modified_share
  FROM selected_counts
  JOIN page_kinds USING (kind_id)
  WHERE counted
  GROUP BY host
  HAVING overall_not_modified_share < 0.01 AND sum(bytes) >= 5e6
),
downloads AS (
  SELECT
    host_id, max(row_id) AS row_id, count(*) AS times, min(bytes) AS min_bytes,
    max(bytes) AS max_bytes,
    -- Counting distinct sizes in one word of bits is close enough up to a dozen, and takes no memory.
    bit_count(bit_or(1::BIGINT << (hash(bytes) % 62)::BIGINT)) AS sizes
  FROM period_rows
  JOIN (
    SELECT kind_id, host_id FROM page_kinds JOIN hosts ON hosts.host IS NOT DISTINCT FROM page_kinds.host WHERE NOT is_not_modified
  ) USING (kind_id)
  -- A 304 is hardly smaller than the rest.
  WHERE bytes >= 512
  GROUP BY url_key, host_id
),
pages AS MATERIALIZED (
  SELECT
    host_id, row_id, times, max_bytes AS page_bytes,
    CASE
      -- Headers and tokens move the size of an unchanged page a little.
      WHEN max_bytes <= min_bytes * 1.005 THEN times - 1
      WHEN sizes <= least(8, times / 2) THEN times - sizes
      ELSE 0
    END AS refetches,
    refetches * page_bytes AS refetched_bytes
  FROM downloads
),
overall AS (
  SELECT
    host_id, sum(refetches) AS overall_refetches, sum(refetched_bytes) AS overall_bytes, last_shown(-refetched_bytes) AS last_rank
  FROM pages
  GROUP BY host_id
  HAVING overall_refetches >= greatest(200, 0.5 * sum(times)) AND overall_bytes >= 5e6
),
shown AS (
  SELECT pages.* FROM pages JOIN overall USING (host_id) WHERE refetches > 0 AND coalesce(-refetched_bytes <= last_rank, true)
)
SELECT
  host, concat_ws('?', path, query) AS url, refetches, page_bytes, refetched_bytes, overall_refetches, overall_bytes,
  overall_not_modified_share
FROM shown
JOIN period_rows USING (row_id)
JOIN overall USING (host_id)
JOIN hosts USING (host_id)
QUALIFY is_shown(row_number() OVER (PARTITION BY host ORDER BY refetched_bytes DESC, url))
ORDER BY host, refetched_bytes DESC, url;
