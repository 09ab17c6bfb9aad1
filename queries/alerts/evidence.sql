-- Sums up the requests that each question chooses. The first step joins them to their question.
WITH chosen AS MATERIALIZED (
  $statement
),
urls AS MATERIALIZED (
  SELECT id, host, url, count(*) AS requests, min(ts) AS first FROM chosen WHERE url IS NOT NULL GROUP BY ALL
),
sections AS (
  SELECT id, list(section ORDER BY section) AS sections
  FROM (
    SELECT id, section
    FROM (
      SELECT id, requests, sum(requests) OVER own AS total, count(*) OVER own AS all_urls, unnest(sections_of(host, url)) AS section
      FROM urls
      WINDOW own AS (PARTITION BY id)
    )
    GROUP BY id, section, total, all_urls
    -- Days of repeats in one folder must not hide the first requests in others.
    HAVING sum(requests) >= 0.9 * total AND count(*) + 20 >= 0.9 * all_urls
  )
  GROUP BY id
)
SELECT *
FROM (
  SELECT
    id, count(*) AS requests, epoch_ms(min(ts)) AS started, epoch_ms(max(ts)) AS last, count_if(since < ts) AS repeats,
    count_if(coalesce(crawler, 'Googlebot') LIKE 'Googlebot%') AS googlebot
  FROM chosen
  GROUP BY id
)
LEFT JOIN (
  SELECT id, count(*) AS urls, min_by(url, (-requests, first, url), 10) AS examples FROM urls GROUP BY id
) USING (id)
JOIN (
  SELECT id, list({status: status, requests: requests} ORDER BY requests DESC, status) AS statuses
  FROM (SELECT id, status, count(*) AS requests FROM chosen GROUP BY ALL)
  GROUP BY id
) USING (id)
JOIN (
  SELECT id, list(slot ORDER BY slot) AS slots, list(requests ORDER BY slot) AS affected
  FROM (SELECT id, epoch_ms(slot_of(ts))::DOUBLE AS slot, count(*)::INTEGER AS requests FROM chosen GROUP BY ALL)
  GROUP BY id
) USING (id)
LEFT JOIN sections USING (id);
