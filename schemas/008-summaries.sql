-- The views and macros that crawlwatch made, each with a hash of its file.
CREATE TABLE crawlwatch_definitions (name VARCHAR NOT NULL, kind VARCHAR NOT NULL, hash VARCHAR NOT NULL);
