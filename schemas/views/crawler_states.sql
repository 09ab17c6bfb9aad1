-- `url_states` for the scope's crawlers.
CREATE OR REPLACE VIEW crawler_states AS
SELECT
  url_key, any_value(path_key(path)) AS path_key, min(rank) AS first_rank, arg_min(row_id, rank) AS first_row_id,
  arg_min(kind_id, rank) AS first_kind_id
FROM (SELECT *, epoch_ms(ts) * 1048576 + row_id % 1048576 AS rank FROM crawler_rows WHERE counted)
GROUP BY url_key;
