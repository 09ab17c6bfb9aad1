-- The times in which rows were changed or removed, those in which visits were, and what can repeat what
-- between $started and $ended.
SELECT
  (SELECT [epoch_ms(min(ts)), epoch_ms(max(ts))] FROM touched HAVING count(*) > 0) AS requests,
  (SELECT [epoch_ms(min(started)), epoch_ms(max(ended))] FROM emptied HAVING count(*) > 0) AS visits,
  EXISTS (FROM copies) AS has_copies,
  (SELECT count(DISTINCT read_id) > 1 FROM log_spans WHERE ended >= epoch_ms($started) AND started <= epoch_ms($ended))
    OR EXISTS (FROM rewrites WHERE ended >= epoch_ms($started) AND started <= epoch_ms($ended)) AS has_several_logs,
  (SELECT count(DISTINCT layer) > 1 FROM visit_kinds) AS has_several_layers;
