-- What kind of file an answer is, by its media type or else by the extension of its path.
CREATE OR REPLACE MACRO content_of(media_type, extension) AS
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
  END;
