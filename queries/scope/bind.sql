-- Binds a scope to the connection, all but its period. NULL selects everything. DuckDB replaces getvariable() with a
-- constant before it plans a query, so a filter that is not set costs nothing.
SET VARIABLE selected_host = $host::VARCHAR;
SET VARIABLE selected_path = $path::VARCHAR;
SET VARIABLE selected_segment = $segment::VARCHAR;
SET VARIABLE selected_answer = $answer::VARCHAR;
SET VARIABLE selected_file_type = $file_type::VARCHAR;
SET VARIABLE selected_crawlers = $crawlers::JSON::VARCHAR[];
SET VARIABLE selected_channels = $channels::JSON::VARCHAR[];
SET VARIABLE crawler_facts = from_json($crawler_facts::JSON, '[{
  "crawler": "VARCHAR", "operator": "VARCHAR", "purpose": "VARCHAR", "robots_token": "VARCHAR",
  "is_ai": "BOOLEAN", "is_by_claim": "BOOLEAN"
}]');
SET VARIABLE channel_facts = from_json($channel_facts::JSON, '[{"channel": "VARCHAR", "kind": "VARCHAR", "operator": "VARCHAR"}]');
SET VARIABLE timezone = $timezone::VARCHAR;
SET VARIABLE against = $against::DATE;
SET VARIABLE evidence_rows = $evidence_rows::BIGINT;
SET VARIABLE narrows_views = $narrows_views::BOOLEAN;

-- Makes now() and current_date agree with `ts`, which is in UTC, whatever the machine's zone.
SET SESSION TimeZone = 'UTC';
