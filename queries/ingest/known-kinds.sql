-- Every stored kind's key, and the hosts that they name.
SELECT kind_key::DOUBLE AS kind_key, kind_id, host, verified FROM kinds;
