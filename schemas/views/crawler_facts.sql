-- What the catalogue and the configuration say of each crawler. A scope binds it, so it is empty in other DuckDB clients.
CREATE OR REPLACE VIEW crawler_facts AS
SELECT unnest(
  getvariable('crawler_facts')::STRUCT(
    crawler VARCHAR, operator VARCHAR, purpose VARCHAR, robots_token VARCHAR, is_ai BOOLEAN, is_by_claim BOOLEAN
  )[],
  recursive := true
);
