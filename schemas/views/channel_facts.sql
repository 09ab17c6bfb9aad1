-- Who runs each channel of `visits`, and whether it is a `search` engine or an `assistant`. A scope binds it.
CREATE OR REPLACE VIEW channel_facts AS
SELECT unnest(getvariable('channel_facts')::STRUCT(channel VARCHAR, kind VARCHAR, operator VARCHAR)[], recursive := true);
