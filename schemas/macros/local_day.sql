-- The day of a time in the selected zone. Converting each row with ICU is slow, so `day_starts` lists when each day
-- after `day_zero` begins. A local day is at most one off the UTC day, so two look-ups settle it.
CREATE OR REPLACE MACRO local_day(ts) AS
CASE
  WHEN getvariable('day_starts') IS NULL THEN ts::DATE
  WHEN ts < getvariable('day_starts')[ts::DATE - getvariable('day_zero')::DATE] THEN ts::DATE - 1
  WHEN ts >= getvariable('day_starts')[ts::DATE - getvariable('day_zero')::DATE + 1] THEN ts::DATE + 1
  ELSE ts::DATE
END;
