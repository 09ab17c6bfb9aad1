-- Of Googlebot's refused requests from `refused_from` to `refused_until`, the share in top-level folders that had some good
-- answer. An admin area has none.
WITH sections AS (
  SELECT
    id, bool_or(is_good) AS answers,
    sum(requests) FILTER (kind_answer = 'refused' AND epoch_ms(last_request) >= refused_from AND epoch_ms(slot) < refused_until)
      AS refused
  FROM judged_counts
  JOIN asked_days USING (host_id)
  WHERE is_asked(slot) AND day = slot::DATE AND counted AND is_indexing
  GROUP BY id, section
)
SELECT id, coalesce(sum(refused) FILTER (answers) / sum(refused), 0) AS share FROM sections GROUP BY id;
