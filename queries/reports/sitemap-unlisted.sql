-- Which pages answer Googlebot well and are not in the sitemap? Takes --sitemap.
-- Joins: sitemap
SELECT host, url, requests, first_crawl, last_crawl
FROM unlisted_pages()
ORDER BY requests DESC, host, url;
