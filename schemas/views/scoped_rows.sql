-- `request_rows` as the scope sees them. With a crawler there are only its rows, and `counted` marks its crawl.
CREATE OR REPLACE VIEW scoped_rows AS
FROM query_table(if(selects_crawlers(), 'crawler_rows', 'request_rows'));
