-- Every answer that was not good, with what its URL answered before and after. `healed` is the URL's next good answer,
-- so the rows that share a URL and `healed` are one unbroken spell of trouble.
CREATE OR REPLACE TEMP TABLE alert_bad AS
SELECT
  kind_id, time, url_key, is_indexing,
  CASE WHEN is_indexing AND regexp_matches(host_id || ' ' || url, getvariable('alert_key_urls')::VARCHAR) THEN url END
    AS key_url
FROM alert_rows
WHERE NOT is_good_kind AND NOT is_good;

-- Only the URLs that have had trouble need their good answers put in order.
CREATE OR REPLACE TEMP TABLE alert_good AS
SELECT url_key, time, time > first_trouble AS is_later
FROM alert_rows
JOIN (SELECT url_key, min(time) AS first_trouble FROM alert_bad WHERE is_indexing GROUP BY url_key) USING (url_key)
WHERE is_good AND is_indexing;

CREATE OR REPLACE TEMP TABLE alert_urls AS
SELECT url_key, min(time) AS first_good, count(*) AS good_answers FROM alert_good GROUP BY url_key;

CREATE OR REPLACE TEMP TABLE alert_troubles AS
WITH later_good AS (
  SELECT url_key, time FROM alert_good WHERE is_later
),
followed AS (
  SELECT bad.*, later_good.time AS healed
  FROM alert_bad AS bad
  ASOF LEFT JOIN later_good ON bad.url_key = later_good.url_key AND bad.time < later_good.time
)
SELECT
  host_id, answer::ENUM('server-error', 'rate-limited', 'timeout', 'refused', 'gone', 'redirect') AS answer,
  time, url_key, status, is_googlebot, is_failure, followed.is_indexing, key_url, healed,
  followed.is_indexing AND coalesce(first_good < time, false) AS used_to_answer
FROM followed
JOIN alert_kinds USING (kind_id)
LEFT JOIN alert_urls USING (url_key);

DROP TABLE alert_bad;
DROP TABLE alert_good;

-- The requests that each signal is about. Those that `count` decide whether it has spiked: a page that is gone or
-- redirects counts once, when it turns, because its repeats make ordinary churn look like an incident.
CREATE OR REPLACE TEMP TABLE alert_marks AS
SELECT host_id, answer::VARCHAR AS signal, time, url_key, status, is_googlebot, healed, true AS counts
FROM alert_troubles
WHERE is_failure OR (answer = 'refused' AND is_indexing)
UNION ALL
SELECT
  host_id, 'turned-' || answer, time, url_key, status, is_googlebot, healed,
  answer = 'refused' OR row_number() OVER (PARTITION BY url_key, healed, answer ORDER BY time) = 1
FROM alert_troubles
WHERE used_to_answer AND NOT is_failure
UNION ALL
SELECT DISTINCT host_id, 'redirect-ended', healed, url_key, 200, true, healed, true
FROM alert_troubles
WHERE answer = 'redirect' AND is_indexing AND healed IS NOT NULL;
