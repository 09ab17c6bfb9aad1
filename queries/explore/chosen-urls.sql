WITH url_table AS NOT MATERIALIZED (
$table
),
chosen AS NOT MATERIALIZED (
  FROM url_table
  WHERE is_selected_url(url)
    AND CASE $show
      WHEN 'requested' THEN requests > 0
      WHEN 'failing' THEN is_bad(last_answer)
      WHEN 'redirecting' THEN last_answer = 'redirect'
      WHEN 'visited' THEN visits > 0 OR clicks > 0
      WHEN 'indexable' THEN indexability = 'Indexable'
      WHEN 'not-indexable' THEN indexability NOT IN ('Indexable', 'Listed', 'Not in the site crawl')
      WHEN 'unlisted' THEN indexability = 'Not in the site crawl'
      WHEN 'unrequested' THEN requests = 0
      ELSE true
    END
$conditions
)
$statement;
