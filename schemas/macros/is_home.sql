-- The home page. A query that picks a page makes it another: WordPress's /?p=7, or MediaWiki's /index.php?title=Fog.
CREATE OR REPLACE MACRO is_home(url) AS
regexp_full_match(url, '(?i)/(\?.*)?|/index\.\w+(\?((utm_\w+|ref|from|lang|error)=[^&]*&?)*)?')
  AND NOT regexp_matches(url, '[?&](p|s|\w*id|page|cat|tag|product)=');
