-- The host and the days that are selected. NULL means any.
SELECT
  getvariable('selected_host')::VARCHAR AS host,
  getvariable('selected_from')::DATE AS "from",
  getvariable('selected_to')::DATE AS "to";
