-- What settling has to do, given the times of the new rows ($started and $ended, NULL if there are none).
SELECT
  count(*) AS touched,
  least(epoch_ms(min(ts)), $started::BIGINT) AS started,
  greatest(epoch_ms(max(ts)), $ended::BIGINT) AS ended,
  (SELECT count(DISTINCT layer) > 1 FROM kinds) AS layered
FROM touched;
