-- The day of a time in the selected zone, or its 'hour' on that zone's clock.
CREATE OR REPLACE MACRO step_of(unit, ts) AS
CASE WHEN unit = 'day' THEN local_day(ts)::TIMESTAMP
  ELSE date_trunc('hour', timezone(coalesce(getvariable('timezone')::VARCHAR, 'UTC'), timezone('UTC', ts)))
END;
