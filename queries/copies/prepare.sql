-- The working tables of queries/copies.

-- Times in which visits or visitors' counts were removed since the last settling.
CREATE OR REPLACE TEMP TABLE emptied (started TIMESTAMP, ended TIMESTAMP);

-- Groups of rows that stand for fewer requests than they are, or used to.
CREATE OR REPLACE TEMP TABLE candidates (
  grp UBIGINT, requests BIGINT, is_visit BOOLEAN, row_id BIGINT, log BIGINT, ts TIMESTAMP, url_key BIGINT, host VARCHAR,
  ip VARCHAR, verdict UTINYINT, duplicate BOOLEAN
);

-- What this ingest found, to tell the user.
CREATE OR REPLACE TEMP TABLE repeats (earlier BIGINT, later BIGINT, is_visit BOOLEAN, requests BIGINT, improved BIGINT);
