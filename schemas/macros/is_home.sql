-- The home page. A query that picks a page, as WordPress's ?p=7 does, makes it another.
CREATE OR REPLACE MACRO is_home(url) AS regexp_full_match(url, '/(index\.\w+)?(\?.*)?') AND NOT regexp_matches(url, '[?&](p|\w*id|page)=');
