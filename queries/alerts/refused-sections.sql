-- Of Googlebot's refused requests from $from until $until, the share in top-level folders that had some good answer
-- before $judged. An admin area has none.
WITH sectioned AS MATERIALIZED (
  SELECT regexp_extract(url, '^/[^/?]*/') AS section, bool_or(is_good) AS answers,
    count_if(answer = 'refused' AND time >= $from AND time < $until) AS refused
  FROM alert_rows
  WHERE host_id = $host_id AND is_indexing AND ts < epoch_ms($judged::BIGINT)
  GROUP BY section
)
SELECT coalesce(sum(refused) FILTER (answers) / sum(refused), 0) AS share FROM sectioned;
