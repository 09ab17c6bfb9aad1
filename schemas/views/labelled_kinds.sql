-- The one definition of every label.
CREATE OR REPLACE VIEW labelled_kinds AS
WITH judged AS (
  SELECT
    *,
    outcome_of(status, timeout) AS outcome,
    is_failing(outcome) AS is_failure,
    coalesce(method, 'GET') IN ('GET', 'HEAD') AS is_fetch,
    CASE WHEN NOT regexp_matches(edge_action, '(?i)solved|bypass') THEN lower(edge_action) END AS firewall,
    media_type_of(content_type) AS media_type
  FROM hosted_kinds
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
    WHEN selects_crawlers() THEN coalesce(agent_type, crawler)
    ELSE agent_type
  END AS googlebot_type,
  -- In a log without user agents, the common crawlers' addresses are the nearest thing to Googlebot.
  -- A scope's crawlers stand in its place.
  CASE WHEN selects_crawlers() THEN coalesce(list_contains(getvariable('selected_crawlers')::VARCHAR[], crawler), false)
    ELSE coalesce(starts_with(crawler, 'Googlebot'), crawler_class = 'common')
  END AS is_googlebot,
  -- `outcome` is what the status says. This is what Google makes of it; answer_at() gives a request's.
  CASE
    WHEN timeout THEN 'timeout'
    -- 421 is the documented way to decline HTTP/2, and says nothing of the URL.
    WHEN status = 421 THEN 'declined'
    WHEN regexp_matches(firewall, 'challenge|captcha') THEN 'refused'
    WHEN outcome = 'rate-limited' THEN outcome
    WHEN regexp_matches(firewall, 'block|deny|drop|close') OR status IN (401, 403, 407) THEN 'refused'
    -- AWS WAF's challenge and its CAPTCHA, which CloudFront's log does not name.
    WHEN is_fetch AND status IN (202, 405) THEN 'refused'
    WHEN outcome = 'client-error' THEN 'gone'
    WHEN outcome IN ('success', 'not-modified') THEN 'good'
    ELSE outcome
  END AS kind_answer,
  CASE WHEN timeout AND coalesce(status, 499) NOT BETWEEN 500 AND 599 THEN
    CASE WHEN NOT is_googlebot THEN 15000000 WHEN content = 'PDF' THEN 64000000 ELSE 2000000 END
  END AS size_limit,
  -- Whether the answer decides if its URL is indexed. A redirect from http leaves the https page as it was.
  is_googlebot AND is_fetch AND NOT is_robots AND kind_answer <> 'declined'
    AND NOT (kind_answer = 'redirect' AND scheme IS NOT DISTINCT FROM 'http') AS is_indexing,
  coalesce(status = 200 AND kind_answer = 'good' AND method IS DISTINCT FROM 'HEAD', false) AS has_body,
  has_body AND is_indexing AND content = 'HTML' AS is_whole_page
FROM typed;
