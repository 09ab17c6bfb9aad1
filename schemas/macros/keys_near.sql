-- The keys of the crawled URLs that differ from this one at most in their query, case or final slash.
CREATE OR REPLACE MACRO keys_near(url) AS TABLE
SELECT url_key FROM scoped_states WHERE path_key = path_key(split_part(url, '?', 1));
