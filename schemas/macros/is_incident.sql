-- Whether an answer belongs to an alert episode that says all there is to say of it: a block, or a loss that is over and
-- whose URL waits to be fetched again. The check sets the variable.
CREATE OR REPLACE MACRO is_incident(asked_host, asked_url, asked_answer, asked_at) AS
coalesce(list_bool_or([
  one['host'] IS NOT DISTINCT FROM asked_host AND one['answer'] = asked_answer AND starts_with(asked_url, one['folder'])
    AND asked_at BETWEEN one['started'] - INTERVAL 1 HOUR AND coalesce(one['ended'] + INTERVAL 1 HOUR, 'infinity')
  FOR one IN from_json(
    coalesce(getvariable('incidents')::VARCHAR, '[]'),
    '[{"host": "VARCHAR", "folder": "VARCHAR", "answer": "VARCHAR", "started": "TIMESTAMP", "ended": "TIMESTAMP"}]'
  )
]), false);
