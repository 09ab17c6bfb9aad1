-- Enters the pairs of logs that repeat each other between $judged_from and $judged_to. A shared request scores up to 1,
-- and one that is not shared costs 1, so only a stretch that is mostly shared can score.
INSERT INTO copies
WITH shared AS MATERIALIZED (FROM links ANTI JOIN copies USING (earlier, later) WHERE agrees),
pairs AS MATERIALIZED (
  SELECT
    earlier, later, sum(lines) AS lines, sum(weight) AS score, bool_and(is_identical) AS is_identical,
    bool_or(has_other_client) AS has_other_client, bool_or(has_moved_up) AS has_moved_up
  FROM shared
  GROUP BY ALL
),
covered AS (
  SELECT read_id, min(started) AS started, max(ended) AS ended
  FROM log_spans
  WHERE read_id IN (SELECT unnest([read_of(earlier), read_of(later)]) FROM pairs)
  GROUP BY read_id
),
facts AS MATERIALIZED (SELECT read_id, log_id, name, marks, started, ended FROM reads JOIN covered USING (read_id)),
-- It takes less to show that a file was edited, or that lines were copied byte for byte. But a rotated file has the same
-- name too, and a log that was read in two goes can have had two identical lines.
scored AS MATERIALIZED (
  SELECT
    earlier, later, lines,
    score + CASE
      WHEN one.name = other.name AND one.name != '-' AND NOT has_other_client
        AND (other.started = one.started OR greatest(one.started, other.started) + INTERVAL 1 MINUTE < least(one.ended, other.ended))
        AND one.log_id != other.log_id THEN 2
      WHEN one.log_id = other.log_id AND NOT has_moved_up THEN 0
      WHEN one.log_id = other.log_id AND (starts_with(one.marks, other.marks) OR starts_with(other.marks, one.marks)) THEN 2
      WHEN is_identical THEN 1
      ELSE 0
    END AS total
  FROM pairs
  LEFT JOIN facts AS one ON one.read_id = read_of(earlier)
  LEFT JOIN facts AS other ON other.read_id = read_of(later)
  WHERE total >= 3
),
seconds AS NOT MATERIALIZED (
  SELECT log, epoch_ms(ts) // 1000 AS second FROM rows_to_compare(epoch_ms($judged_from), epoch_ms($judged_to))
),
extents AS MATERIALIZED (
  SELECT log, min(second) AS started, max(second) AS ended
  FROM seconds
  WHERE log IN (SELECT unnest([earlier, later]) FROM scored)
  GROUP BY log
),
sides AS (
  SELECT
    earlier, later, unnest([earlier, later]) AS log, lines, total,
    greatest(one.started, other.started) AS started, least(one.ended, other.ended) AS ended
  FROM scored
  JOIN extents AS one ON one.log = earlier
  JOIN extents AS other ON other.log = later
),
-- All that one log has of the time that both cover scores 3: a copy made with grep, head, tail or cat.
whole AS (
  SELECT earlier, later
  FROM sides
  JOIN seconds USING (log)
  WHERE second BETWEEN started AND ended
  GROUP BY earlier, later, log
  HAVING min(total) - (count(*) - min(lines)) >= 3
),
-- Or a stretch anywhere in one of them scores 20. A log's rows are numbered in the order of its lines.
placed AS (
  SELECT earlier, later, is_visit, lines, weight, unnest([0, 1]) AS side, unnest([earlier_node, later_node]) // 2 AS place
  FROM shared
  SEMI JOIN (FROM pairs WHERE score >= 20) USING (earlier, later)
  ANTI JOIN whole USING (earlier, later)
),
stretches AS (
  SELECT *, count_if(is_after_gap) OVER (PARTITION BY earlier, later, is_visit, side ORDER BY place) AS stretch
  FROM (
    SELECT *, place - lag(place + lines, 1, 0) OVER (PARTITION BY earlier, later, is_visit, side ORDER BY place) > 4 AS is_after_gap
    FROM placed
  )
)
FROM whole
UNION
-- Two editions of one file need no more showing.
SELECT earlier, later FROM pairs WHERE read_of(earlier) = read_of(later)
UNION
SELECT earlier, later
FROM stretches
GROUP BY earlier, later, is_visit, side, stretch
HAVING sum(weight) - greatest(0, max(place + lines) - min(place) - sum(lines)) >= 20;
