-- Selects the days from $from to $to in a time zone, and tells local_day() where days begin there.
SET VARIABLE selected_from = $from::DATE;
SET VARIABLE selected_to = $to::DATE;
SET VARIABLE day_zero = $oldest::DATE - 2;

SET VARIABLE day_starts = (
  -- Where summer time repeats midnight, ICU picks the second one. The moment after 23:59:59 is then the first.
  SELECT list(
    timezone('UTC', least(
      timezone($timezone::VARCHAR, midnight),
      timezone($timezone::VARCHAR, midnight - INTERVAL 1 SECOND) + INTERVAL 1 SECOND
    ))
    ORDER BY midnight
  )
  FROM generate_series(($oldest::DATE - 1)::TIMESTAMP, ($farthest::DATE + 2)::TIMESTAMP, INTERVAL 1 DAY) AS days(midnight)
  WHERE $timezone::VARCHAR <> 'UTC'
);

-- Beyond the listed days there are no rows, so midnight in UTC serves.
SET VARIABLE selected_since = coalesce(
  getvariable('day_starts')[greatest(0, $from::DATE - getvariable('day_zero'))], $from::DATE::TIMESTAMP
);
SET VARIABLE selected_until = coalesce(
  getvariable('day_starts')[greatest(0, $to::DATE + 1 - getvariable('day_zero'))], ($to::DATE + 1)::TIMESTAMP
);

SELECT getvariable('selected_since')::TIMESTAMP AS since, getvariable('selected_until')::TIMESTAMP AS until;
