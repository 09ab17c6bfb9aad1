-- Each URL's first crawl, by Google or by the scope's crawlers.
CREATE OR REPLACE VIEW scoped_states AS
SELECT url_key, path_key, first_rank, first_row_id, first_kind_id
FROM query_table(if(selects_crawlers(), 'crawler_states', 'url_states'));
