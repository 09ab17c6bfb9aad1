-- Lets `selected_counts` read the summaries under a path that is one top-level folder, and under crawlers that are all
-- part of Google's crawl.
SET VARIABLE summed_section = $section::VARCHAR;
SET VARIABLE summed_crawlers = (
  SELECT nullif(bool_and(kind_id IN (FROM crawl_kinds)), false) FROM kinds WHERE list_contains(getvariable('selected_crawlers')::VARCHAR[], crawler)
);
