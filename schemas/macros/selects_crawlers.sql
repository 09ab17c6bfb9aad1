-- Whether the scope has other crawlers in place of Google's crawl, which is all that the summaries know in full.
CREATE OR REPLACE MACRO selects_crawlers() AS getvariable('selected_crawlers') IS NOT NULL;
