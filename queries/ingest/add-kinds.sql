-- Stores kinds not seen before.
INSERT INTO kinds BY NAME
SELECT kind_id, kind_key, unnest(from_json(kind, '{
  "source": "VARCHAR", "layer": "VARCHAR", "host": "VARCHAR",
  "crawler": "VARCHAR", "crawler_class": "VARCHAR", "agent_type": "VARCHAR", "user_agent": "VARCHAR",
  "method": "VARCHAR", "scheme": "VARCHAR", "protocol": "VARCHAR", "status": "INTEGER", "timeout": "BOOLEAN",
  "content_type": "VARCHAR", "cache_status": "VARCHAR", "origin_status": "INTEGER", "edge_action": "VARCHAR",
  "is_robots": "BOOLEAN", "extension": "VARCHAR", "verified": "BOOLEAN", "has_referer": "BOOLEAN"
}'))
FROM staged_kinds();
