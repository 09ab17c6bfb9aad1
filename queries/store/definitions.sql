-- The views and macros that the file was given.
SELECT name, kind, hash FROM crawlwatch_definitions;
