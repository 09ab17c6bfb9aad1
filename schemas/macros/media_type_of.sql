-- A server that does not know a type says octet-stream, which tells less than the extension does.
CREATE OR REPLACE MACRO media_type_of(content_type) AS
  nullif(nullif(lower(trim(split_part(content_type, ';', 1))), ''), 'application/octet-stream');
