-- From where did visits land on a URL's path? A host whose visits were not counted has no row, and one with none a 0.
SELECT counted.host, channel, visit_count(is_redirected) AS visits, max(ts) AS last_visit
FROM visited_hosts() AS counted
LEFT JOIN (
  FROM landings WHERE page = decoded(split_part($url, '?', 1)) AND is_selected_time(ts) AND is_selected_channel(channel)
) AS landed ON landed.host IS NOT DISTINCT FROM counted.host
GROUP BY ALL
ORDER BY visits DESC, counted.host, channel;
