-- The tables of format 7, the first that was released. They are private: the views are the contract.
-- There are no indexes or keys, because a unique index on a large table does not fit in memory.

CREATE TABLE crawlwatch_migrations (version INTEGER NOT NULL);

-- Whatever many requests have in common, stored once. It keeps the rows narrow, and lets the labels be worked out for
-- a few thousand kinds instead of millions of rows.
CREATE TABLE kinds (
  kind_id INTEGER NOT NULL,
  kind_key BIGINT NOT NULL,        -- a hash of the columns below
  source VARCHAR NOT NULL,
  layer VARCHAR NOT NULL,
  host VARCHAR,
  crawler VARCHAR,
  crawler_class VARCHAR NOT NULL,  -- decides the list that verifies it: common, special, fetcher, agent, or another operator's
  agent_type VARCHAR,              -- the catalogue's Googlebot type
  user_agent VARCHAR,
  method VARCHAR,
  scheme VARCHAR,
  protocol VARCHAR,
  status INTEGER,
  timeout BOOLEAN NOT NULL,
  content_type VARCHAR,
  cache_status VARCHAR,
  origin_status INTEGER,
  edge_action VARCHAR,
  is_robots BOOLEAN NOT NULL,
  extension VARCHAR,               -- of the path, in lower case
  verified BOOLEAN NOT NULL,       -- when first stored; keeps forged hosts from using up the real ones' limit
  has_referer BOOLEAN              -- NULL when the log has no such field
);

-- One row per stored line, identified by its read's log_id, line_offset and line_hash.
CREATE TABLE request_rows (
  row_id BIGINT NOT NULL,
  read_id INTEGER NOT NULL,
  line_offset BIGINT NOT NULL,     -- in decompressed bytes
  line_hash UINTEGER NOT NULL,
  ts TIMESTAMP NOT NULL,
  kind_id INTEGER NOT NULL,
  ip VARCHAR,
  verdict UTINYINT NOT NULL,       -- 1 verified, 2 spoofed; unknown is 0 (not a client's address) or 3 (no list yet)
  url_key BIGINT NOT NULL,         -- a hash of host, path and query
  path VARCHAR NOT NULL,
  query VARCHAR,
  referer VARCHAR,
  location VARCHAR,
  bytes BIGINT,
  duration_ms INTEGER,
  request_key BIGINT,              -- a hash of host, URL, layer and request id
  duplicate BOOLEAN NOT NULL,      -- a repeated delivery; flagged, not deleted, in case the first one is forgotten
  counted BOOLEAN NOT NULL         -- belongs in the crawl view
);

-- Each URL's earliest counted row. Working this out in the view made reports ten times slower.
CREATE TABLE first_crawls (
  url_key BIGINT NOT NULL,
  row_id BIGINT NOT NULL,
  rank BIGINT NOT NULL
);

-- Rows from a last line without a newline, which may turn out to have been half written.
CREATE TABLE open_lines (
  row_id BIGINT NOT NULL,
  ts TIMESTAMP NOT NULL,
  length INTEGER NOT NULL,
  names_log BOOLEAN NOT NULL       -- the log is known by this very line, so its id changes if the line grows
);

-- The ledger: one row for each log, name and set of options that were read together. Keys and hashes have 53 bits,
-- to fit JavaScript's numbers.
CREATE TABLE reads (
  read_id INTEGER NOT NULL,
  log_id BIGINT NOT NULL,          -- a hash of the log up to its first request; 0 for a file without requests
  name VARCHAR NOT NULL,           -- the file, object or archive member
  name_key BIGINT NOT NULL,
  source VARCHAR NOT NULL,
  options VARCHAR NOT NULL,        -- JSON, with the parsers' version
  replaced BOOLEAN NOT NULL,       -- a later read gave some of its lines other options
  length BIGINT NOT NULL,          -- up to the last complete line
  tail_hash BIGINT NOT NULL,       -- of the bytes just before that; 0 when the read cannot be resumed
  format VARCHAR,
  missing VARCHAR[] NOT NULL,      -- the columns that the log cannot fill
  read_at TIMESTAMP NOT NULL
);

-- The inputs that were read to their end, with one row for each log in them.
CREATE TABLE stamps (
  stamp_key BIGINT NOT NULL,
  read_id INTEGER NOT NULL
);

-- The times in which a log has lines from anybody, with no gap over 15 minutes.
CREATE TABLE log_spans (
  read_id INTEGER NOT NULL,
  source VARCHAR NOT NULL,
  host VARCHAR,                    -- NULL unless the whole log is known to be about one host
  started TIMESTAMP NOT NULL,
  ended TIMESTAMP NOT NULL
);

-- Lines that name a crawler and could not be parsed.
CREATE TABLE rejected_lines (
  read_id INTEGER NOT NULL,
  line_offset BIGINT NOT NULL,
  line_hash UINTEGER NOT NULL,
  reason VARCHAR NOT NULL,
  line VARCHAR NOT NULL
);

-- The range lists that were downloaded or named by the user. The built-in table is not stored: it comes with the code.

-- Every copy of a list, so that copies can arrive in any order. Repeated prefixes compress to almost nothing.
CREATE TABLE range_copies (
  list VARCHAR NOT NULL,
  created TIMESTAMP NOT NULL,      -- the list's own creationTime
  prefixes VARCHAR NOT NULL,       -- sorted, and separated by spaces
  origin VARCHAR NOT NULL          -- the file or URL
);

-- The daily refresh of each list.
CREATE TABLE range_downloads (
  list VARCHAR NOT NULL,
  tried TIMESTAMP NOT NULL,
  succeeded TIMESTAMP
);

-- One row: a hash of the ranges, the built-in ones included, that the stored verdicts follow.
CREATE TABLE ranges_judged (fingerprint VARCHAR);
INSERT INTO ranges_judged VALUES (NULL);

-- What unattended runs remember. These tables are private, and each stays small however often runs come.

-- One row per recipient: what they have been told and what still waits, as a Mailbox (src/notify/mailbox.ts).
CREATE TABLE outbox (recipient VARCHAR NOT NULL, mailbox VARCHAR NOT NULL);

-- Episodes whose reminders were stopped. Late logs can change an id, so they are known by rule, host and time.
CREATE TABLE acknowledgements (rule VARCHAR NOT NULL, host VARCHAR, started TIMESTAMP NOT NULL, until TIMESTAMP NOT NULL);

-- The newest runs. `problem` is NULL for a good one.
CREATE TABLE runs (started TIMESTAMP NOT NULL, seconds DOUBLE NOT NULL, added BIGINT NOT NULL, sent INTEGER NOT NULL, problem VARCHAR);

-- Replaced by views in format 8.
CREATE TABLE sitemap (host VARCHAR, url VARCHAR, lastmod TIMESTAMP, file VARCHAR);
CREATE TABLE robots (host VARCHAR, url VARCHAR, crawler VARCHAR, allowed BOOLEAN, rule VARCHAR, line INTEGER);

-- What is kept of Search Console's Crawl Stats exports, since Search Console forgets a day after 90.

-- An export has its breakdowns and hosts only for all of its days together, so it is kept whole, as one row.
CREATE TABLE search_console_exports (
  property VARCHAR NOT NULL,
  first_day DATE NOT NULL,
  last_day DATE NOT NULL,
  timezone VARCHAR NOT NULL,       -- the user's choice: an export does not say where its days begin
  days STRUCT(day DATE, requests BIGINT, bytes BIGINT, avg_response_ms DOUBLE)[] NOT NULL,
  shares STRUCT(breakdown VARCHAR, label VARCHAR, share DOUBLE)[] NOT NULL,
  hosts STRUCT(host VARCHAR, requests BIGINT, status VARCHAR)[] NOT NULL
);
