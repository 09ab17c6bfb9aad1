-- Narrows selected_crawl to a host, a URL pattern and a segment. NULL selects all.
SET VARIABLE selected_host = $host::VARCHAR;
SET VARIABLE selected_path = $path::VARCHAR;
SET VARIABLE selected_segment = $segment::VARCHAR;
SET VARIABLE segment_names = $segment_names::JSON::VARCHAR[];
SET VARIABLE segment_pattern = $segment_pattern::VARCHAR;
