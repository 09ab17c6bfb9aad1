-- What did the site crawler find at this URL?
SELECT host, status, indexable, reason, canonical, depth, inlinks FROM site_urls() WHERE url = $url ORDER BY host;
