-- The newest migration that was applied.
SELECT max(version) AS version FROM crawlwatch_migrations;
