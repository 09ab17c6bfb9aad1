-- Makes all hosts one in the sums that selection/keep-sums.sql kept, so that the Crawl Stats queries add them up.
UPDATE temp.main.crawl_days SET host = NULL;
