-- The first crawls among the selected times and URLs.
CREATE OR REPLACE VIEW selected_firsts AS
SELECT rank_time(first_rank) AS ts, first_kind_id AS kind_id
FROM scoped_states
WHERE NOT filters_rows() AND first_row_id IS NOT NULL AND is_selected_time(ts)
UNION ALL
SELECT ts, kind_id
FROM filtered_rows
WHERE filters_rows() AND is_selected_time(ts) AND is_selected_url(concat_ws('?', path, query))
  AND row_id IN (SELECT first_row_id FROM scoped_states);
