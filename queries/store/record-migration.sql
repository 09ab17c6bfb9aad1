-- Notes that every migration up to $version is applied.
INSERT INTO crawlwatch_migrations VALUES ($version);
