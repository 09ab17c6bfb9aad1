-- The selected rows of the redirect map or, without one, the sitemap's URLs in its place.
CREATE OR REPLACE VIEW old_urls AS
SELECT *, decoded(url) AS page, decoded(new_url) AS new_page
FROM (
  FROM redirect_map
  UNION ALL BY NAME
  SELECT host, url, false AS stays FROM sitemap WHERE NOT EXISTS (FROM redirect_map)
)
WHERE is_selected_host(host) AND is_selected_url(url);
