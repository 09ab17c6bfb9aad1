-- Stores the staged kinds of visit that are new, and gives the id of each, in order, or 0 if it is not for a page. An
-- error or a redirect has the type of its own text, not that of the URL.
CREATE OR REPLACE TEMP TABLE offered_kinds AS
SELECT
  position, source, layer, nullif(host, '') AS host, channel, nullif(status, -1)::INTEGER AS status,
  CASE content
    WHEN 'HTML' THEN true
    -- What follows the dot in /reviews/booking.com is no file type.
    WHEN 'Other file type' THEN media_type IS NULL AND NOT regexp_full_match(extension,
      '(doc|xls|ppt|pps)[xm]?|od[tspg]|rtf|txt|md|[ct]sv|epub|mobi|ics|vcf|map|wasm|swf|psd|eps|zip|t?gz|bz2|xz|zst|7z|rar|tar|[jw]ar|'
      || 'deb|rpm|apk|dmg|pkg|iso|exe|msi|bin|env|git|sql|bak|old|log|ini|conf|cfg|ya?ml|toml|py|sh|key|pem|db')
    ELSE false
  END AS is_page
FROM (
  -- In steps, since DuckDB would copy each expression to every place that names it.
  SELECT *, content_of(media_type, nullif(extension, '')) AS content
  FROM (SELECT *, CASE WHEN status BETWEEN 200 AND 299 THEN media_type_of(content_type) END AS media_type FROM staged_visit_kinds())
);

INSERT INTO visit_kinds BY NAME
SELECT (SELECT coalesce(max(kind_id), 0) FROM visit_kinds) + row_number() OVER () AS kind_id, *
FROM (
  SELECT source, layer, host, channel, status FROM offered_kinds WHERE is_page
  EXCEPT
  SELECT source, layer, host, channel, status FROM visit_kinds
);

SELECT coalesce(kind_id, 0) AS kind_id
FROM offered_kinds AS offered
LEFT JOIN visit_kinds AS stored
  ON is_page AND stored.source = offered.source AND stored.layer = offered.layer AND stored.channel = offered.channel
  AND stored.host IS NOT DISTINCT FROM offered.host AND stored.status IS NOT DISTINCT FROM offered.status
ORDER BY position;
