-- Where a redirect leads, as the logs would spell it. A log that names no host is taken to be about the target's too.
CREATE OR REPLACE MACRO redirect_host(host, location) AS
CASE WHEN host IS NOT NULL THEN coalesce(nullif(lower(regexp_extract(location, '^(?i:https?:)?//([^/?#:]+)', 1)), ''), host) END;
