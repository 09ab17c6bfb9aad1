-- A scope with a crawler is about the visits that its operator sent.
CREATE OR REPLACE MACRO is_selected_channel(channel) AS
getvariable('selected_channels') IS NULL OR list_contains(getvariable('selected_channels')::VARCHAR[], channel);
