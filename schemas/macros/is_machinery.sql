-- A path that serves programs, and is no page even where a log's lack of a content type makes it look like one.
CREATE OR REPLACE MACRO is_machinery(path) AS
regexp_matches(path, '^/(google[0-9a-f]+\.html$|xmlrpc\.php$|(\.well-known|api|cdn-cgi|wp-json|wp-admin|feeds?)/)|/(feed|rss|atom)/?$');
