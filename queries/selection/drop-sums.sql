-- Uncovers the views that keep-sums.sql hid.
DROP TABLE IF EXISTS temp.main.coverage;
DROP TABLE IF EXISTS temp.main.crawl_days;
