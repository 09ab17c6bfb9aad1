-- Stores kinds not seen before.
INSERT INTO kinds BY NAME
SELECT unnest(from_json($kinds, '[{
  "kind_id": "INTEGER", "kind_key": "BIGINT", "source": "VARCHAR", "layer": "VARCHAR", "host": "VARCHAR",
  "crawler": "VARCHAR", "crawler_class": "VARCHAR", "agent_type": "VARCHAR", "user_agent": "VARCHAR",
  "method": "VARCHAR", "scheme": "VARCHAR", "protocol": "VARCHAR", "status": "INTEGER", "timeout": "BOOLEAN",
  "content_type": "VARCHAR", "cache_status": "VARCHAR", "origin_status": "INTEGER", "edge_action": "VARCHAR",
  "is_robots": "BOOLEAN", "extension": "VARCHAR", "verified": "BOOLEAN", "has_referer": "BOOLEAN"
}]'), recursive := true);
