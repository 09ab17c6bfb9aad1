-- Makes now() and current_date agree with `ts`, which is in UTC, whatever the machine's zone.
SET TimeZone = 'UTC';
