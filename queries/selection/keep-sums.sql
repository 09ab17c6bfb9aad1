-- Works out once the two views that several of a report's queries read. A temporary table hides the view of its name.
CREATE TEMP TABLE coverage AS FROM coverage;
CREATE TEMP TABLE crawl_days AS FROM crawl_days;
