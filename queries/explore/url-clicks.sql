-- What does Search Console's export say of a URL?
SELECT host, clicks, impressions FROM search_performance WHERE url = $url AND is_selected_host(host) ORDER BY host;
