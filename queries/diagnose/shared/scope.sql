-- The host and the times that are selected. NULL means any.
SELECT
  getvariable('selected_host')::VARCHAR AS host,
  getvariable('selected_since')::TIMESTAMP AS since,
  getvariable('selected_until')::TIMESTAMP AS until;
