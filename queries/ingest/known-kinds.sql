-- Every stored kind's key and host, and for a verified one the values that its client chose.
SELECT
  kind_key::DOUBLE AS kind_key, kind_id, host, verified,
  CASE WHEN verified THEN
    to_json([user_agent, method, scheme, protocol, content_type, cache_status, edge_action, extension])::VARCHAR
  END AS texts
FROM kinds;
