-- Keeps an export, in place of an earlier import of the same days. An import of the chart alone loses no breakdown.
MERGE INTO search_console_exports AS stored
USING (
  SELECT
    $property::VARCHAR AS property, $first_day::DATE AS first_day, $last_day::DATE AS last_day,
    $timezone::VARCHAR AS timezone, $days::JSON AS days, $shares::JSON AS shares, $hosts::JSON AS hosts
) AS fresh
USING (property, first_day, last_day)
WHEN MATCHED AND json_array_length(fresh.shares) = 0 THEN UPDATE SET timezone = fresh.timezone, days = fresh.days
WHEN MATCHED THEN UPDATE
WHEN NOT MATCHED THEN INSERT;
