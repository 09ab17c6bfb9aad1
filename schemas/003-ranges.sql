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
