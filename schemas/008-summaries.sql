-- The views and macros that crawlwatch made, and the queries that made its summaries, each with a hash of its file.
CREATE TABLE crawlwatch_definitions (name VARCHAR NOT NULL, kind VARCHAR NOT NULL, hash VARCHAR NOT NULL);

-- Summaries. They change in the same commit as the rows, and can always be rebuilt: see queries/summaries.

-- The requests of five minutes. A key can have several rows, so always add them up.
CREATE TABLE slot_counts (
  slot TIMESTAMP NOT NULL,
  kind_id INTEGER NOT NULL,
  section VARCHAR,                 -- only of verified requests, since impostors try any folder
  verdict UTINYINT NOT NULL,
  counted BOOLEAN NOT NULL,
  size_reached INTEGER NOT NULL,   -- the highest of Google's size limits that the answers reached, or 0
  requests INTEGER NOT NULL,
  bytes BIGINT,
  timed INTEGER NOT NULL,          -- the requests with a response time
  total_ms BIGINT,
  log_ms BIGINT,                   -- the sum of 100 times its logarithm, for a mean that slow strays do not move
  first_request TIMESTAMP NOT NULL,
  last_request TIMESTAMP NOT NULL
);

-- The requests of a UTC day, for questions about the whole history.
CREATE TABLE day_counts (
  day DATE NOT NULL,
  kind_id INTEGER NOT NULL,
  verdict UTINYINT NOT NULL,
  counted BOOLEAN NOT NULL,
  requests BIGINT NOT NULL,
  checksum BIGINT NOT NULL,        -- differs when the requests do
  first_request TIMESTAMP NOT NULL,
  last_request TIMESTAMP NOT NULL
);

-- How many of the pages that Googlebot got on a UTC day had each size.
CREATE TABLE size_counts (day DATE NOT NULL, host VARCHAR, size_bin INTEGER NOT NULL, pages BIGINT NOT NULL);

-- One row for each URL that was ever crawled.
DROP TABLE first_crawls;
CREATE TABLE url_states (
  url_key BIGINT NOT NULL,
  path_key UBIGINT,                -- shared by the URL's variants
  first_rank BIGINT NOT NULL,      -- the time of its first crawl, and what breaks a tie
  first_row_id BIGINT,             -- NULL once keepDays has dropped that row
  first_kind_id INTEGER,
  first_good TIMESTAMP             -- Googlebot's first good answer
);

-- The requests that matter one by one: every failure, every fetch of robots.txt, every other answer to Googlebot that
-- was not good, and the good answer that ended a URL's bad ones. A URL's last row is its present state.
CREATE TABLE url_answers (
  ts TIMESTAMP NOT NULL,
  row_id BIGINT NOT NULL,
  url_key BIGINT NOT NULL,
  kind_id INTEGER NOT NULL,
  url VARCHAR NOT NULL,
  bytes BIGINT,
  answer VARCHAR NOT NULL,
  since TIMESTAMP,                 -- see the view bad_answers
  used_to_answer BOOLEAN NOT NULL
);

-- What keepDays keeps of the rows that it drops. The summaries are built on it.
CREATE TABLE dropped_urls (url_key BIGINT NOT NULL, first_rank BIGINT NOT NULL, first_good TIMESTAMP);
CREATE TABLE dropped_answers (ts TIMESTAMP NOT NULL, url_key BIGINT NOT NULL, answer VARCHAR NOT NULL, since TIMESTAMP NOT NULL);

-- These stay empty. The views of the same subject read them on a connection that was given no such file.
DROP TABLE sitemap;
DROP TABLE robots;
CREATE TABLE no_sitemap (host VARCHAR, url VARCHAR, lastmod TIMESTAMP, file VARCHAR);
CREATE TABLE no_robots (host VARCHAR, url VARCHAR, crawler VARCHAR, allowed BOOLEAN, rule VARCHAR, line INTEGER);
CREATE TABLE no_search_performance (host VARCHAR, url VARCHAR, clicks BIGINT, impressions BIGINT);
CREATE TABLE no_site_crawl (
  host VARCHAR, url VARCHAR, status INTEGER, is_html BOOLEAN, indexable BOOLEAN, reason VARCHAR, canonical VARCHAR,
  depth INTEGER, inlinks INTEGER, scheme VARCHAR
);
CREATE TABLE no_redirect_map (host VARCHAR, url VARCHAR, new_host VARCHAR, new_url VARCHAR, scheme VARCHAR, stays BOOLEAN);

-- What the alert rules have found, so that a run judges only what is new: see src/alerts/stored.ts.
CREATE TABLE detections (host VARCHAR, started TIMESTAMP NOT NULL, last TIMESTAMP NOT NULL, detection VARCHAR NOT NULL);
CREATE TABLE judged_hosts (host VARCHAR, settings VARCHAR NOT NULL, valid_until TIMESTAMP NOT NULL);
CREATE TABLE judged_days (day DATE NOT NULL, checksum HUGEINT NOT NULL);
