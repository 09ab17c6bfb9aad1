-- The parts of a site that a URL lies in: its folders on the first two levels, and its segment.
CREATE OR REPLACE MACRO sections_of(host, url) AS
list_filter(
  [regexp_extract(url, '^/[^/?]*/'), regexp_extract(url, '^/[^/?]*/[^/?]*/'), segment_on(host, url)],
  lambda section: section <> ''
);
