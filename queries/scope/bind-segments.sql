SET VARIABLE segment_names = $names::JSON::VARCHAR[];
SET VARIABLE segment_pattern = $pattern::VARCHAR;
SET VARIABLE segment_hosts = $owners::JSON::VARCHAR[];
SET VARIABLE segment_own_names = $own_names::JSON::VARCHAR[];
SET VARIABLE segment_own_pattern = $own_pattern::VARCHAR;
