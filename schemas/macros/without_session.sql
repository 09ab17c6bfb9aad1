-- A path without the session id that Java and ASP.NET put into it for a visitor without cookies.
CREATE OR REPLACE MACRO without_session(path) AS
CASE WHEN contains(path, ';') OR contains(path, '/(')
  THEN regexp_replace(path, '(?i);\w*(sess\w*|sid)=[^/;]*|/\(([a-z]\([\w-]*\))+\)', '', 'g') ELSE path END;
