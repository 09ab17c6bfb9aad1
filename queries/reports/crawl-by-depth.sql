-- How much of the site's indexable pages does Googlebot request, by their clicks from the start? Takes --site-crawl.
-- Joins: site_crawl
-- With: crawl-by-inlinks
-- Keeps: googlebot_urls
SELECT * RENAME (step AS depth) FROM crawl_by('depth') ORDER BY host, depth;
