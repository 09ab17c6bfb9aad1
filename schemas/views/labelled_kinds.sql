CREATE OR REPLACE VIEW labelled_kinds AS
WITH judged AS (
  SELECT
    *,
    CASE
      WHEN timeout THEN 'timeout'
      WHEN status < 300 THEN 'success'
      WHEN status = 304 THEN 'not-modified'
      WHEN status < 400 THEN 'redirect'
      WHEN status = 429 THEN 'rate-limited'
      WHEN status < 500 THEN 'client-error'
      ELSE 'server-error'
    END AS outcome,
    outcome IN ('rate-limited', 'server-error', 'timeout') AS is_failure,
    media_type_of(content_type) AS media_type
  FROM kinds
),
typed AS (
  SELECT
    *,
    content_of(media_type, extension) AS content
  FROM judged
)
SELECT
  *,
  CASE
    WHEN is_robots AND is_failure THEN 'robots.txt not available'
    WHEN timeout THEN 'Page timeout'
    WHEN status < 300 THEN 'OK (200)'
    WHEN status IN (301, 308) THEN 'Moved permanently (301)'
    WHEN status IN (302, 307) THEN 'Moved temporarily (302)'
    WHEN status = 304 THEN 'Not modified (304)'
    WHEN status < 400 THEN 'Moved (other)'
    WHEN status = 404 THEN 'Not found (404)'
    WHEN status IN (401, 407) THEN 'Unauthorized (401/407)'
    WHEN status = 429 THEN 'Too many requests (429)'
    WHEN status < 500 THEN 'Other client error (4XX)'
    ELSE 'Server error (5XX)'
  END AS response,
  CASE
    WHEN timeout OR status >= 400 THEN 'Unknown (failed requests)'
    WHEN status >= 300 OR content = 'Font' THEN 'Other file type'
    ELSE content
  END AS file_type,
  CASE
    WHEN agent_type IN ('Smartphone', 'Desktop') AND coalesce(has_referer, content IN ('JavaScript', 'CSS', 'Font'))
      THEN 'Page resource load'
    ELSE agent_type
  END AS googlebot_type,
  -- In a log without user agents, the common crawlers' addresses are the nearest thing to Googlebot.
  coalesce(starts_with(crawler, 'Googlebot'), crawler_class = 'common') AS is_googlebot
FROM typed;
