-- Which URLs stand behind each row of the four breakdowns? Up to three recent ones.
-- The roll-up says when such requests were made, so only the few blocks that hold those moments are read.
WITH breakdowns (breakdown) AS (
  VALUES ('by_response'), ('by_file_type'), ('by_googlebot_type'), ('by_purpose')
),
moments AS (
  SELECT
    first_request,
    last_request,
    row_number() OVER (
      PARTITION BY host, breakdown, CASE breakdown
        WHEN 'by_response' THEN response
        WHEN 'by_file_type' THEN file_type
        WHEN 'by_googlebot_type' THEN googlebot_type
        ELSE CAST(requests > discoveries AS VARCHAR)
      END
      ORDER BY last_request DESC, first_request DESC
    ) AS recency
  FROM crawl_days CROSS JOIN breakdowns
  WHERE requests > 0
),
discovery_moments AS (
  SELECT last_first_crawl, row_number() OVER (PARTITION BY host ORDER BY last_first_crawl DESC) AS recency
  FROM crawl_days
  WHERE discoveries > 0
),
candidates AS (
  SELECT host, url, ts, response, file_type, googlebot_type, purpose
  FROM selected_crawl
  WHERE ts IN (
    SELECT last_request FROM moments WHERE recency <= 3
    UNION SELECT first_request FROM moments WHERE recency = 1
    UNION SELECT last_first_crawl FROM discovery_moments WHERE recency <= 3
  )
),
labelled AS (
  SELECT
    host, breakdown, url, ts,
    CASE breakdown
      WHEN 'by_response' THEN response
      WHEN 'by_file_type' THEN file_type
      WHEN 'by_googlebot_type' THEN googlebot_type
      ELSE purpose
    END AS label
  FROM candidates CROSS JOIN breakdowns
),
ranked AS (
  SELECT
    host, breakdown, label, url,
    row_number() OVER (PARTITION BY host, breakdown, label ORDER BY max(ts) DESC, url) AS recency
  FROM labelled
  GROUP BY host, breakdown, label, url
)
SELECT host, breakdown, label, url
FROM ranked
WHERE recency <= 3
ORDER BY host, breakdown, label, recency;
