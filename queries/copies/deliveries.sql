-- The requests between $started and $ended that have the same id, second and URL as another, or were flagged for that.
INSERT INTO candidates BY NAME
WITH near AS NOT MATERIALIZED (
  SELECT
    hash(request_key, epoch_ms(ts) // 1000) AS grp, 1 AS requests,
    is_visit, row_id, log, ts, url_key, host, ip, verdict, duplicate
  FROM rows_to_compare(epoch_ms($started // 1000 * 1000), epoch_ms($ended // 1000 * 1000 + 999))
  WHERE request_key IS NOT NULL
)
FROM near
WHERE grp IN (SELECT grp FROM near GROUP BY grp HAVING count(*) > 1 OR bool_or(duplicate));
