-- What became of the claims to be each of the selected crawlers? Of several layers, the one with the most speaks.
WITH layers AS (
  SELECT
    crawler, layer, sum(if(verdict = 2, requests, 0)) AS spoofed, sum(if(verdict = 3, requests, 0)) AS unlisted,
    sum(if(verdict = 0, requests, 0)) AS unjudged, sum(if(verdict = 1, requests, 0)) AS verified
  FROM slot_counts
  JOIN hosted_kinds USING (kind_id)
  WHERE is_selected_time(slot) AND is_selected_host(host) AND list_contains(getvariable('selected_crawlers')::VARCHAR[], crawler)
  GROUP BY crawler, layer
)
SELECT crawler, max(COLUMNS(* EXCLUDE (crawler, layer))) FROM layers GROUP BY crawler ORDER BY crawler;
