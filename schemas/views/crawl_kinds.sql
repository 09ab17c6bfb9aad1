-- The kinds whose verified requests are crawling. A fetch that a user asked for is not.
CREATE OR REPLACE VIEW crawl_kinds AS
SELECT kind_id FROM kinds WHERE crawler_class IN ('common', 'special');
