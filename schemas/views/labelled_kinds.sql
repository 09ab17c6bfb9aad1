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
    -- A server that does not know a type says octet-stream, which tells less than the extension does.
    nullif(nullif(lower(trim(split_part(content_type, ';', 1))), ''), 'application/octet-stream') AS media_type
  FROM kinds
),
typed AS (
  SELECT
    *,
    CASE
      WHEN media_type IS NOT NULL THEN CASE
        WHEN media_type IN ('text/html', 'application/xhtml+xml') THEN 'HTML'
        WHEN media_type LIKE 'image/%' THEN 'Image'
        WHEN media_type LIKE 'video/%' OR media_type LIKE 'application/%mpegurl' THEN 'Video'
        WHEN media_type LIKE 'audio/%' THEN 'Audio'
        WHEN media_type LIKE '%javascript' OR media_type LIKE '%ecmascript' THEN 'JavaScript'
        WHEN media_type = 'text/css' THEN 'CSS'
        WHEN media_type = 'application/pdf' THEN 'PDF'
        WHEN media_type LIKE '%google-earth%' OR media_type LIKE '%/geo+json' OR media_type LIKE '%/gpx+xml'
          THEN 'Geographic data'
        WHEN media_type LIKE '%json' THEN 'JSON'
        WHEN media_type LIKE '%/rss+xml' OR media_type LIKE '%/atom+xml' THEN 'Syndication'
        WHEN media_type LIKE '%xml' THEN 'Other XML'
        WHEN media_type LIKE '%font%' THEN 'Font'
        ELSE 'Other file type'
      END
      ELSE CASE
        WHEN extension IN ('jpg', 'jpeg', 'png', 'gif', 'webp', 'avif', 'svg', 'ico', 'bmp', 'tif', 'tiff', 'heic', 'jfif')
          THEN 'Image'
        WHEN extension IN ('mp4', 'm4v', 'webm', 'mov', 'avi', 'mkv', 'mpg', 'mpeg', 'ogv', 'wmv', 'flv', '3gp', 'm3u8')
          THEN 'Video'
        WHEN extension IN ('mp3', 'm4a', 'wav', 'ogg', 'oga', 'opus', 'flac', 'aac', 'wma') THEN 'Audio'
        WHEN extension IN ('js', 'mjs', 'cjs') THEN 'JavaScript'
        WHEN extension = 'css' THEN 'CSS'
        WHEN extension = 'pdf' THEN 'PDF'
        WHEN extension IN ('kml', 'kmz', 'gpx', 'geojson') THEN 'Geographic data'
        WHEN extension IN ('json', 'jsonld', 'webmanifest') THEN 'JSON'
        WHEN extension IN ('rss', 'atom') THEN 'Syndication'
        WHEN extension IN ('xml', 'xsl', 'xslt', 'xsd', 'rdf') THEN 'Other XML'
        WHEN extension IN ('woff', 'woff2', 'ttf', 'otf', 'eot') THEN 'Font'
        WHEN extension IS NULL OR extension IN (
          'html', 'htm', 'xhtml', 'shtml', 'phtml', 'php', 'php3', 'php4', 'php5', 'asp', 'aspx', 'jsp', 'jspx', 'jsf',
          'cfm', 'cgi', 'pl', 'do', 'action', 'amp'
        ) THEN 'HTML'
        ELSE 'Other file type'
      END
    END AS content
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
